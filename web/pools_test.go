package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

// atPool returns a signed-in member of support, and the members of the pool P, which has a per-card package of 100 MB.
func atPool(t *testing.T, members int) (*webtest.Site, *webtest.Client, []string) {
	t.Helper()
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.PerCard(apptest.Months("EACH", 1, 100), 2200), apptest.AddOn("A500", 500))
	cards := site.AddCards("mobile", members)
	support := site.As(staff.Support)
	added := support.Get("/pools/_new").Submit("/pools", "pool_no", "P", "customer", "远山", "iccids", strings.Join(cards, "\n"))
	require.Equal(t, "/pools/P", added.Location)
	site.OrderForPool("P", "EACH")
	return site, support, cards
}

func TestAPoolsPageSaysWhatIsLeftWhoUsedItAndWhoIsStopped(t *testing.T) {
	site, support, cards := atPool(t, 3)
	site.Use(cards[1], 50)
	site.Use(cards[2], 10)
	site.Wait(time.Hour)
	page := support.Get("/pools/P")
	assert.Equal(t, "240 MB", page.Text("#remaining .figure"))
	assert.Contains(t, page.Text("#remaining"), site.Clock.Now().Add(4*time.Hour).Format("2006-01-02 15:04"), "at 60 MB an hour")
	assert.Contains(t, page.Text("#heaviest tbody tr:first-child"), cards[1])

	site.Read(cards[1], 300)
	assert.Contains(t, support.Get("/pools/P").Text("#service"), "The pool P is empty.")
	assert.Equal(t, 3, support.Get("/pools/P/members?only=stopped").Find("tbody tr").Length())
	assert.Contains(t, support.Get("/cards/"+cards[0]).Text("#service"), "The pool P is empty.")
	assert.Contains(t, support.Get("/cards/"+cards[0]+"/order?package_code=A500").Text("#sale"), "will be resumed")
	assert.Contains(t, support.Get("/pools?list=short").Text("tbody"), "3 stopped")
	assert.Equal(t, 1, support.Get("/").Find(`a[href="/pools?list=short"]`).Length())
	assert.Contains(t, support.Get("/alerts?pool=P").Text("tbody"), "P")
	assert.Equal(t, "/pools/P", support.Get("/search?q=p").Location)

	usage := fmt.Sprint("/usages/", site.Pool("P").Packages.Main().ID)
	assert.Contains(t, support.Get(usage).Text("tbody"), "300 MB")
	assert.Contains(t, support.Get(usage+"/void").Text("#outcome"), "The pool P will")
}

func TestJoiningAPoolShowsItsPriceAndIsRefusedWhenThatHasChanged(t *testing.T) {
	site, support, _ := atPool(t, 1)
	joiners := site.AddCards("mobile", 2)
	const path = "/pools/P/add-members"
	assert.Contains(t, support.Htmx(path).Post(path+"?preview", "iccids", joiners[0]).Body, "will cost ¥22.00")
	assert.False(t, site.Card(joiners[0]).InPool())
	typed := support.Get(path).Submit(path, "iccids", joiners[0]+"~"+joiners[1])
	require.Empty(t, typed.Location, "its price had not been shown")
	assert.Contains(t, typed.Text("#outcome"), "The shares of 2 cards in “EACH” will cost ¥44.00.")
	assert.Contains(t, typed.Submit(path).Follow().Flash(), "2 cards have joined the pool P.")
	assert.Equal(t, "远山", site.Card(joiners[0]).Customer)

	leave := "/cards/" + joiners[0] + "/leave-pool"
	stale := support.Get(leave)
	assert.Contains(t, stale.Text("#outcome"), "will be stopped (no package)")
	support.Get(leave).Submit(leave).Follow()
	assert.Contains(t, stale.Submit(leave).Text("main"), "is in no pool")
	assert.Contains(t, support.Get("/orders?pool=P").Text("tbody"), "¥44.00")
}

func TestLoweringTheCardLimitSaysWhomItStops(t *testing.T) {
	site, support, cards := atPool(t, 2)
	site.Read(cards[0], 80)
	const path = "/pools/P/card-limit"
	typed := support.Get(path).Submit(path, "card_limit_mb", "50")
	assert.Contains(t, typed.Text("#outcome"), "1 member has used that much, and will be stopped.")
	typed.Submit(path).Follow()
	site.Settle()
	assert.Contains(t, support.Get("/cards/"+cards[0]).Text("#service"), "The card has used 80 MB, and the pool P allows each member 50 MB.")
	assert.Equal(t, 1, support.Get("/pools/P/members?only=capped").Find("tbody tr").Length())
	assert.Equal(t, http.StatusBadRequest, support.Get("/pools/P/members?only=other").Status)
}

func TestAPoolsMembersArePagedHeaviestFirst(t *testing.T) {
	site, support, cards := atPool(t, 52)
	site.Read(cards[0], 5)
	first := support.Get("/pools/P/members")
	assert.Contains(t, first.Text("tbody tr:first-child"), cards[0])
	next, _ := first.Find("a[rel=next]").Attr("href")
	second := support.Get(next)
	assert.Equal(t, 2, second.Find("tbody tr").Length())
	assert.Contains(t, second.Text("tbody tr:last-child"), cards[51])
	assert.Contains(t, support.Get("/cards?pool=P").Text("#matches"), "52")
}
