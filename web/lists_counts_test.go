package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/work/monitor"
	"simdesk/app/work/pollcontrol"
	"simdesk/web/webtest"
)

// troubledFleet has rows on nearly every list, and beside them the rows that a careless list would take in too.
func troubledFleet(t *testing.T) *webtest.Site {
	site := withWorker(t)
	site.AddAccount("watching", "onelink")
	site.AddAccount("resting", "onelink")
	site.Sell(apptest.Days("two", 2, 100), apptest.Days("five", 5, 100), apptest.Months("year", 12, 100))
	require.NoError(t, site.Carrier.SetGroup(site.Ctx, simulator.Group{ID: "9000001", Name: "pool"}))
	site.AtCarrier("89860499999999999999", simulator.Edit{MSISDN: new("1449999999999"), Group: new("9000001")})
	c := site.AddCards("mobile", 60)
	observed := site.AddCards("watching", 4)
	site.AddCards("resting", 2)
	_, err := site.Engine.AddDevice(site.Ctx, apptest.Staff, engine.DeviceDraft{DeviceNo: "D-1", Customer: "Maker", ICCIDs: c[:3]})
	require.NoError(t, err)
	site.Order("D-1", "five")
	site.OrderForAll(slices.Concat(c[3:9], observed[:2]), "year")
	site.OrderForAll([]string{c[9], observed[2]}, "two")
	site.Do(c[0], engine.Retire("broken"))
	site.Do(c[8], engine.Stop("unpaid"))
	site.Read(c[3], 96)
	for _, card := range []string{c[1], c[4], observed[0], observed[1]} {
		site.Read(card, 120)
	}
	site.AtCarrier(c[5], simulator.Edit{Stopped: new(true)})
	site.AtCarrier(c[6], simulator.Edit{Failing: new(true)})
	site.AtCarrier(observed[1], simulator.Edit{Failing: new(true)})
	site.Do(observed[1], engine.Stop("stolen"))
	site.Do(c[6], engine.Stop("stolen"))
	require.NoError(t, pollcontrol.PauseAccount(site.Ctx, site.DB, apptest.Staff, "resting", true))
	site.GoTo("2026-03-12 10:00")
	site.Do(c[7], engine.Stop("unpaid"))
	site.Do(c[8], engine.Resume("paid", time.Time{}))

	// Calls of two kinds that no worker has got to.
	site.Exec("update calls set due_at = ? where card_id in (20, 21)", site.Clock.Now())
	require.NoError(t, monitor.Run(site.Ctx, site.DB))
	return site
}

var (
	listPaths = []string{
		"/cards", "/devices", "/orders", "/alerts", "/operations", "/failures", "/polling/calls", "/reports", "/groups", "/groups/unknown-cards",
	}
	// firstNumber takes in what follows the digits, so that a share or a length of time is not taken for a count.
	firstNumber = regexp.MustCompile(`(?:^|\s)(\d[\d,]*)(\.\d|%|\s(?:ms|s|min|h|d|days?)\b)?`)
)

// countIn returns the count that a link shows, if it shows one and leads to a list.
func countIn(link *goquery.Selection) (count int, shown bool) {
	address, _ := url.Parse(link.AttrOr("href", ""))
	if link.HasClass("tile") {
		link = link.Find("strong")
	}
	number := firstNumber.FindStringSubmatch(link.Text())
	if number == nil || number[2] != "" || !slices.Contains(listPaths, address.Path) {
		return 0, false
	}
	count, err := strconv.Atoi(strings.ReplaceAll(number[1], ",", ""))
	return count, err == nil
}

// rowsOf follows a list to its end. The count above the list must agree too.
func rowsOf(t *testing.T, client *webtest.Client, path string) (rows int) {
	var stated string
	for next := path; next != ""; {
		page := client.Get(next)
		require.Equal(t, http.StatusOK, page.Status, next)
		rows += page.Find("main table").Last().Find("tbody tr").Length()
		stated = page.Text("#matches")
		next = page.Find("a[rel=next]").AttrOr("href", "")
	}
	if stated != "" {
		assert.Equal(t, strconv.Itoa(rows), strings.Fields(stated)[0], "the count on %s", path)
	}
	return rows
}

func TestEveryCountOpensItsRows(t *testing.T) {
	t.Parallel()
	operator := troubledFleet(t).As(staff.Operator)
	rows := make(map[string]int)
	for _, page := range []string{
		"/", "/dashboard", "/dashboard?window=day", "/dashboard?account=mobile", "/dashboard?account=watching", "/dashboard?account=resting",
		"/accounts", "/accounts/mobile", "/accounts/watching", "/reports?by=customer", "/reports?by=package", "/reports?by=account",
	} {
		reply := operator.Get(page)
		require.Equal(t, http.StatusOK, reply.Status, page)
		for _, link := range reply.Find("main a").EachIter() {
			count, shown := countIn(link)
			path := link.AttrOr("href", "")
			if !shown {
				continue
			}
			if _, followed := rows[path]; !followed {
				rows[path] = rowsOf(t, operator, path)
			}
			assert.Equal(t, count, rows[path], "%q on %s opens %s", strings.Join(strings.Fields(link.Text()), " "), page, path)
		}
	}

	for path, want := range map[string]int{
		"/cards?state=in_service": 65, "/cards?list=ending_7": 2, "/cards?list=lapsed": 2, "/cards?list=command_failing": 2,
		"/cards?account=watching&unsent_stop=quota": 1, "/polling/calls?": 4, "/polling/calls?account=watching&kind=command&show=kept_back": 2,
		"/polling/calls?kind=usage&show=failing": 2, "/operations?from=2026-03-12T09%3A01&type=stopped": 2,
	} {
		assert.Equal(t, want, rows[path], path)
	}
	assert.Positive(t, rows["/groups/unknown-cards"])
	customer := operator.Get("/reports").Find(`a[href^="/cards?customer="]`)
	assert.Equal(t, 3, rowsOf(t, operator, customer.AttrOr("href", "")), "the cards of a customer's device")
}

func TestChoosingAnAccountNarrowsTheTiles(t *testing.T) {
	t.Parallel()
	site := withWorker(t)
	site.AddAccount("watching", "onelink")
	site.Sell(apptest.Months("year", 12, 100))
	card := site.AddCard()
	site.AddCards("watching", 2)
	site.Order(card, "year")
	site.Read(card, 96)
	reviewer := site.As(staff.Reviewer)

	fleet := reviewer.Get("/dashboard").Text(".tiles")
	assert.Contains(t, fleet, "Open alerts 1")
	watching := reviewer.Get("/dashboard?account=watching").Text(".tiles")
	calls := func(query string) string { return reviewer.Get("/dashboard" + query).Text(".tile:first-child small") }
	assert.NotEqual(t, calls(""), calls("?account=watching"))
	assert.Contains(t, watching, "Cards in service 2 Open alerts 0")
	assert.Contains(t, reviewer.Get("/dashboard?account=mobile").Text(".tiles"), "Cards in service 1 Open alerts 1")
}

func TestPagesLeadBack(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddCards("mobile", 101)
	reviewer := site.As(staff.Reviewer)
	turn := func(page *webtest.Reply, rel string) *webtest.Reply {
		return reviewer.Get(page.Find("a[rel="+rel+"]").AttrOr("href", "/missing"))
	}
	first := reviewer.Get("/cards?sort=expiry")
	second := turn(first, "next")
	third := turn(second, "next")

	assert.Equal(t, 1, third.Find("tbody tr").Length())
	assert.Equal(t, second.Text("tbody"), turn(third, "prev").Text("tbody"))
	assert.Equal(t, "/cards?sort=expiry", turn(third, "prev").Find("a[rel=prev]").AttrOr("href", ""))
	assert.Zero(t, first.Find("a[rel=prev]").Length())
}
