package web_test

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

// agentRoutes has every route of the console and the API, with the least role of an agent, or "closed".
const agentRoutes = "testdata/agents/*.txt"

// nobody has things of the right shapes that do not exist.
var nobody = agency{
	name: "Nofirm", id: "987654", tag: "notag", card: "89860400009876543210", member: "89860400009876543211", device: "Nofirm-box", pool: "Nofirm-pool",
	order: "SD987654", usage: "987654", pending: "987654", alert: "987654", poll: "987654", batch: "987654", diagnosis: "987654",
}

// naming puts an agency's things in place of the parameters of a route, a query or a body.
func (a agency) naming(text string) string {
	return strings.NewReplacer(
		"usages/:id/cancel", "usages/"+a.pending+"/cancel", "DELETE /api/admin/package-usages/:id", "DELETE /api/admin/package-usages/"+a.pending,
		"usages/:id", "usages/"+a.usage, "batches/:id", "batches/"+a.batch, "polls/:id", "polls/"+a.poll, "alerts/:id", "alerts/"+a.alert,
		"customers/:id", "customers/"+a.id, "diagnoses/:id", "diagnoses/"+a.diagnosis,
		":iccid", a.card, ":ending", a.card[12:], ":device_no", a.device, ":order_no", a.order, ":no", a.order,
		":pool_no", a.pool, ":customer", a.name, ":tag", a.tag,
	).Replace(text)
}

// bodies are those of the API's open calls, so that each gets as far as its look-up.
var bodies = map[string]string{
	"/orders":          `{"iccid": ":iccid", "package_code": "extra"}`,
	"/polls":           `{"kind": "usage", "iccids": [":iccid"]}`,
	"/batches":         `{"action": "stop", "reason": "asked", "iccids": [":iccid"]}`,
	"/batches/preview": `{"action": "stop", "reason": "asked", "iccids": [":iccid"]}`,
	"/stop":            `{"reason": "asked"}`,
	"/resume":          `{"reason": "asked"}`,
	"/tags":            `{"tags": ["new"]}`,
	":iccid":           `{"auto_renew": true}`,
	":pool_no":         `{"auto_renew": true}`,
	":device_no":       `{"auto_renew": true}`,
}

// everyField is sent to each of the console's forms.
const everyField = "iccids=:iccid&iccid=:iccid&action=stop&reason=asked&package_code=extra&tag=new&auto_renew=true"

// requestOf is a route as it is tried: "METHOD PATH BODY".
func requestOf(route *echo.Route) string {
	request := route.Method + " " + strings.NewReplacer(":month", "2026-03", "admin/packages/:code", "admin/packages/month", "help/*", "help/agents").Replace(route.Path)
	switch {
	case strings.HasPrefix(route.Path, "/exports/") && strings.Contains(route.Path, "?"):
		return request + "&format=csv"
	case strings.HasPrefix(route.Path, "/exports/"):
		return request + "?format=csv"
	case route.Method == http.MethodGet:
		return request
	case route.Method == http.MethodDelete && strings.HasSuffix(route.Path, "/tags"):
		return request + "?tag=new"
	case !strings.HasPrefix(route.Path, "/api/"):
		return request + " " + everyField
	}
	for ending, body := range bodies {
		if strings.HasSuffix(route.Path, ending) {
			return request + " " + body
		}
	}
	return request
}

// agentClients are one agent's two ways in.
type agentClients struct{ console, api *webtest.Client }

var anyParameter = regexp.MustCompile(`/(:\w+|\*)`)

// try sends a request. A parameter that names nothing of an agency's is given the first id.
func (c agentClients) try(request string) *webtest.Reply {
	parts := append(strings.SplitN(request, " ", 3), "")
	path := anyParameter.ReplaceAllString(parts[1], "/1")
	if strings.HasPrefix(path, "/api/") || path == "/metrics" {
		return c.api.Do(parts[0], path, echo.MIMEApplicationJSON, strings.NewReader(parts[2]))
	}
	return c.console.Do(parts[0], path, echo.MIMEApplicationForm, strings.NewReader(parts[2]))
}

func TestEveryRouteKeepsAnAgentToItsOwn(t *testing.T) {
	s := newAgentSite(t)
	classes := webtest.WhoMay(t, agentRoutes)
	agents := map[staff.Role]agentClients{
		staff.Reviewer: {s.signIn(s.ours, staff.Reviewer), s.token(s.ours, staff.Reviewer).Client},
		staff.Support:  {s.ours.console, s.ours.api.Client},
	}
	routes := s.Echo.Routes()
	slices.SortFunc(routes, func(a, b *echo.Route) int {
		return cmp.Or(cmp.Compare(a.Method, b.Method), cmp.Compare(a.Path, b.Path))
	})
	theirsBefore := s.stored(s.theirs)
	for _, route := range routes {
		name := route.Method + " " + route.Path
		least, classed := classes[name]
		if !assert.True(t, classed, "%s is missing from %s: say whether agents may use it", name, agentRoutes) {
			continue
		}
		delete(classes, name)
		if least == "anyone" {
			continue
		}
		for _, role := range staff.AgentRoles {
			s.checkTheirsAreUnknown(agents[role], route)
			if role.AtLeast(least) {
				s.checkOpen(agents[role], route)
			} else {
				s.checkClosed(agents[role], route)
			}
		}
	}
	assert.Empty(t, classes, "these routes do not exist")
	assert.Equal(t, theirsBefore, s.stored(s.theirs))
}

// checkTheirsAreUnknown holds the answer about the other agency's things to the one about things that do not exist.
func (s *agentSite) checkTheirsAreUnknown(agent agentClients, route *echo.Route) {
	request := requestOf(route)
	if s.theirs.naming(request) == request {
		return
	}
	theirs := agent.try(s.theirs.naming(request))
	s.checkDiscreet(s.theirs.naming(request), theirs)
	unknown := agent.try(nobody.naming(request))
	assert.Equal(s.t, unknown.Status, theirs.Status, s.theirs.naming(request))
	assert.Equal(s.t, withoutNames(unknown), withoutNames(theirs), s.theirs.naming(request))
	if name := route.Method + " " + route.Path; s.theirs.naming(name) != name {
		assert.Equal(s.t, http.StatusNotFound, theirs.Status, s.theirs.naming(request))
	}
}

var names = regexp.MustCompile(`(Their|No)firm|\d+`)

func withoutNames(reply *webtest.Reply) string {
	return names.ReplaceAllString(cmp.Or(reply.Text("main"), reply.Body), "")
}

func (s *agentSite) checkOpen(agent agentClients, route *echo.Route) {
	request := s.ours.naming(requestOf(route))
	assert.NotRegexp(s.t, anyParameter, strings.Fields(request)[1], "teach agency.naming what this parameter names")
	reply := agent.try(request)
	s.checkDiscreet(request, reply)
	// A form may come back, and the present state may refuse a change.
	admitted := []int{200, 201, 202, 204, 303, http.StatusConflict, http.StatusUnprocessableEntity}
	assert.Contains(s.t, admitted, reply.Status, "%s: %.200s", request, withoutNames(reply))
}

// countChanges leaves out a diagnosis, which goes on after its request.
const countChanges = "select count(*) from operations where type <> 'diagnosed'"

func (s *agentSite) checkClosed(agent agentClients, route *echo.Route) {
	request := s.ours.naming(requestOf(route))
	before := s.Number(countChanges)
	reply := agent.try(request)
	s.checkDiscreet(request, reply)
	refused := []int{http.StatusNotFound}
	if route.Method != http.MethodGet {
		refused = append(refused, http.StatusForbidden)
	}
	assert.Contains(s.t, refused, reply.Status, request)
	assert.Equal(s.t, before, s.Number(countChanges), request)
}

func TestAnAgentsFiltersFindNothingOfAnothers(t *testing.T) {
	s := newAgentSite(t)
	agent := agentClients{s.ours.console, s.ours.api.Client}
	for list, queries := range map[string]string{
		"/cards":      "q=:iccid q=:ending q=:customer customer=:customer tag=:tag device=:device_no pool=:pool_no sort=usage&customer=:customer",
		"/devices":    "q=:device_no q=:customer customer=:customer tag=:tag",
		"/customers":  "q=:customer name=:customer",
		"/pools":      "q=:pool_no q=:customer customer=:customer",
		"/orders":     "iccid=:iccid iccid=:ending device=:device_no pool=:pool_no customer=:customer",
		"/alerts":     "iccid=:iccid iccid=:ending device=:device_no",
		"/operations": "iccid=:iccid device=:device_no actor=token::customer.support",
		"/search":     "q=:iccid q=:ending q=:device_no q=:pool_no q=:order_no q=:customer",
	} {
		for query := range strings.FieldsSeq(queries) {
			for _, prefix := range []string{"", "/exports", "/api/admin"} {
				route := &echo.Route{Method: http.MethodGet, Path: prefix + list + "?" + query}
				theirs := agent.try(s.theirs.naming(requestOf(route)))
				unknown := agent.try(nobody.naming(requestOf(route)))
				assert.Equal(t, unknown.Status, theirs.Status, route.Path)
				assert.Equal(t, withoutNames(unknown), withoutNames(theirs), route.Path)
			}
		}
	}
	for _, query := range []string{"account=" + secretAccount, "account=none", "carrier_account=mobile", "unsent_stop=quota", "list=unpackaged"} {
		s.ours.api.gets(400, "GET /cards?%s", query)
	}
	s.ours.api.gets(400, "GET /alerts?account=%s", secretAccount)
	assert.Empty(t, s.ours.api.gets(200, "GET /cards/%s/history?actor=token:%s", s.ours.card, secretName).Get("items").Array())
	for query, want := range map[string]string{"": "3 cards", "?state=in_service": "3 cards", "?state=running": "2 cards", "?hold=manual": "1 card"} {
		assert.Equal(t, want, s.ours.console.Get("/cards"+query).Text("#matches"), query)
	}
}

// TestAnAgentIsOfferedOnlyWhatItMayUse follows every link from the home page, and looks at where each form posts.
func TestAnAgentIsOfferedOnlyWhatItMayUse(t *testing.T) {
	s := newAgentSite(t)
	s.Read(s.ours.card, 1100)
	s.Exec("update cards set failing = 'stop', failures = 3, last_error = ?", secretWords)
	classes := webtest.WhoMay(t, agentRoutes)
	for role, client := range map[staff.Role]*webtest.Client{staff.Support: s.ours.console, staff.Reviewer: s.signIn(s.ours, staff.Reviewer)} {
		seen := map[string]bool{}
		for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
			page := client.Get(queue[0])
			require.Less(t, page.Status, http.StatusBadRequest, "%s opens %s", role, queue[0])
			s.checkDiscreet(queue[0], page)
			page.Find("a[href^='/'], [hx-get]").Each(func(_ int, link *goquery.Selection) {
				target, err := url.Parse(cmp.Or(link.AttrOr("hx-get", ""), link.AttrOr("href", "")))
				require.NoError(t, err)
				// Each page is opened once for each set of parameters, whatever their values. A workbook is compressed, so only its CSV is read.
				key := target.Path + regexp.MustCompile(`=[^&]*`).ReplaceAllString(target.RawQuery, "")
				if !seen[key] && target.Query().Get("format") != "xlsx" {
					seen[key] = true
					queue = append(queue, target.RequestURI())
				}
			})
			page.Find("form[method=post], [formaction]").Each(func(_ int, form *goquery.Selection) {
				path, _, _ := strings.Cut(form.AttrOr("formaction", form.AttrOr("action", "")), "?")
				route := s.Echo.NewContext(nil, nil)
				s.Echo.Router().Find(http.MethodPost, path, route)
				least := classes["POST "+route.Path()]
				hasButton := form.Is("button, :has(button)")
				assert.True(t, !hasButton || least == "anyone" || role.AtLeast(least), "%s offers %s to %s", queue[0], path, role)
			})
		}
		assert.True(t, seen["/cards/"+s.ours.card] && seen["/devices/"+s.ours.device] && seen["/pools/"+s.ours.pool] && seen["/orders/"+s.ours.order], "%s found %v", role, seen)
	}
}
