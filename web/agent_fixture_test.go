package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

// What only our staff may read. Each is in the fixture wherever it can be stored.
const (
	secretAccount = "hushaccount"
	secretName    = "hushclerk"
	secretWords   = "hushwords"
)

// caller is a token's holder.
type caller struct {
	*webtest.Client
	t *testing.T
}

func callerWith(t *testing.T, site *webtest.Site, secret string, err error) caller {
	require.NoError(t, err)
	return caller{site.Stranger().With("Authorization", "Bearer "+secret), t}
}

// send makes a call that is written as "POST /cards {...}".
func (c caller) send(format string, args ...any) *webtest.Reply {
	c.t.Helper()
	parts := append(strings.SplitN(fmt.Sprintf(format, args...), " ", 3), "")
	return c.Do(parts[0], "/api/admin"+parts[1], echo.MIMEApplicationJSON, strings.NewReader(parts[2]))
}

// gets is send for a call whose status is known.
func (c caller) gets(status int, format string, args ...any) gjson.Result {
	c.t.Helper()
	reply := c.send(format, args...)
	require.Equal(c.t, status, reply.Status, "%s: %s", fmt.Sprintf(format, args...), reply.Body)
	return gjson.Parse(reply.Body)
}

func (c caller) withKey(key string) caller { return caller{c.With("Idempotency-Key", key), c.t} }

// agency is one customer with one of everything, and its agents.
type agency struct {
	name, id, tag                      string
	card, member, device               string
	order, usage, pending, alert, poll string
	batch, diagnosis                   string

	pool, inPool string

	api     caller
	console *webtest.Client
}

// traces are what would show that the agency has been seen.
func (a agency) traces() []string {
	return []string{a.name, a.tag, a.card, a.member, a.device, a.pool, a.inPool, a.order}
}

// agentSite is a site with two agencies.
type agentSite struct {
	*webtest.Site
	t            *testing.T
	staff        caller
	ours, theirs agency
}

func newAgentSite(t *testing.T) *agentSite {
	t.Parallel()
	s := &agentSite{Site: webtest.New(t), t: t}
	s.AddAccount(secretAccount, "onelink")
	s.Sell(apptest.Months("month", 1, 1000), apptest.AddOn("extra", 500))
	secret, err := staff.CreateToken(s.Ctx, s.DB, oplog.System, secretName, staff.Admin)
	s.staff = callerWith(t, s.Site, secret, err)
	s.ours = s.addAgency("Ourfirm")
	s.theirs = s.addAgency("Theirfirm")
	return s
}

func (s *agentSite) addAgency(name string) agency {
	cards := s.AddCards(secretAccount, 3)
	a := agency{name: name, tag: name + "tag", card: cards[0], member: cards[1], device: name + "-box", pool: name + "-pool", inPool: cards[2]}
	s.Assign(name, a.card)
	a.id = fmt.Sprint(s.Card(a.card).CustomerID)
	a.api = s.token(a, staff.Support)
	a.console = s.signIn(a, staff.Support)

	s.staff.gets(201, `POST /devices {"device_no": %q, "customer": %q, "iccids": [%q]}`, a.device, name, a.member)
	s.staff.gets(201, `POST /orders {"device_no": %q, "package_code": "month"}`, a.device)
	s.staff.gets(201, `POST /pools {"pool_no": %q, "customer": %q, "iccids": [%q]}`, a.pool, name, a.inPool)
	s.staff.gets(201, `POST /orders {"pool_no": %q, "package_code": "month"}`, a.pool)
	s.staff.gets(204, `POST /pools/%s/notes {"note": %q}`, a.pool, secretWords)
	order := s.staff.gets(201, `POST /orders {"iccid": %q, "package_code": "month"}`, a.card)
	a.order = order.Get("order_no").Str
	a.usage = order.Get("usage_id").Raw
	a.pending = a.api.gets(201, `POST /orders {"iccid": %q, "package_code": "month"}`, a.card).Get("usage_id").Raw
	s.Read(a.card, 0, 960)
	s.staff.gets(200, `POST /package-usages/%s/correct {"used_mb": 970, "reason": %q}`, a.usage, secretWords)
	s.staff.gets(204, `POST /cards/%s/notes {"note": %q}`, a.card, secretWords)
	s.staff.gets(204, `POST /devices/%s/notes {"note": %q}`, a.device, secretWords)
	s.staff.gets(200, `POST /cards/%s/stop {"reason": %q}`, a.member, secretWords)
	a.alert = a.api.gets(200, "GET /alerts").Get("items.0.id").Raw
	s.staff.gets(204, "POST /alerts/%s/acknowledge", a.alert)
	a.batch = a.api.gets(201, `POST /batches {"action": "tag", "tag": %q, "iccids": [%q, %q]}`, a.tag, a.card, a.member).Get("id").Raw
	a.poll = a.api.gets(201, `POST /polls {"kind": "usage", "iccids": [%q]}`, a.card).Get("id").Raw
	a.diagnosis = s.staff.gets(200, "POST /cards/%s/diagnose", a.card).Get("id").Raw
	s.Settle()
	s.Exec("update cards set last_error = ?0; update calls set last_error = ?0; update alerts set detail = ?0", secretWords)
	return a
}

func (s *agentSite) token(a agency, role staff.Role) caller {
	secret, err := staff.CreateAgentToken(s.Ctx, s.DB, oplog.System, a.name+"."+string(role), role, a.name)
	return callerWith(s.t, s.Site, secret, err)
}

func (s *agentSite) signIn(a agency, role staff.Role) *webtest.Client {
	user, err := staff.AddAgent(s.Ctx, s.DB, oplog.System, a.name+"."+string(role), role, webtest.Password, a.name)
	require.NoError(s.t, err)
	client := s.Stranger()
	require.Equal(s.t, "/", client.Post("/sign-in", "name", user.Name, "password", webtest.Password).Location)
	return client
}

// checkDiscreet fails if an answer to our agent shows what is the other agency's or our staff's, unless the request had it too.
func (s *agentSite) checkDiscreet(request string, reply *webtest.Reply) {
	s.t.Helper()
	shown := strings.ToLower(reply.Body + reply.Location)
	for _, secret := range append(s.theirs.traces(), secretAccount, secretName, secretWords) {
		if secret = strings.ToLower(secret); !strings.Contains(strings.ToLower(request), secret) {
			assert.NotContains(s.t, shown, secret, request)
		}
	}
}

// stored is a digest of all that is a customer's.
func (s *agentSite) stored(a agency) (digest string) {
	require.NoError(s.t, s.DB.NewRaw(`select concat_ws(' ',
		(select md5(string_agg(r::text, '' order by id)) from customers r where id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from cards r where customer_id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from holders r where customer_id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from package_usages r where customer_id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from alerts r where customer_id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from batches r where customer_id = ?0),
		(select md5(string_agg(r::text, '' order by id)) from pools r where customer_id = ?0),
		(select count(*) from operations where customer_id = ?0),
		(select count(*) from tags where holder_id in (select id from cards where customer_id = ?0 union select id from holders where customer_id = ?0)))`,
		a.id).Scan(s.Ctx, &digest))
	return digest
}
