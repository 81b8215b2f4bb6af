package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAgentsPagesNameWhatItNoLongerHasWithoutALink(t *testing.T) {
	s := newAgentSite(t)
	a := s.ours
	pages := []string{"/orders", "/orders/" + a.order, "/operations", "/batches/" + a.batch}
	for _, path := range pages {
		assert.Positive(t, a.console.Get(path).Find(`main a[href="/cards/`+a.card+`"]`).Length(), path)
	}

	s.Assign(s.theirs.name, a.card)
	s.Exec("update cards set customer_id = null; update devices set customer_id = null; update pools set customer_id = null")
	for _, path := range append(pages, "/alerts", "/") {
		page := a.console.Get(path)
		for _, link := range page.Find(`main a:not([href*="?"])`).EachIter() {
			address := link.AttrOr("href", "")
			assert.Equal(t, http.StatusOK, a.console.Get(address).Status, "%s leads to %s", path, address)
		}
	}
	for _, path := range pages {
		assert.Regexp(t, a.card+` ?No longer yours`, a.console.Get(path).Text("main"), path)
	}
}

func TestAnAgentSeesNoneOfOurBusinessFigures(t *testing.T) {
	s := newAgentSite(t)
	home := s.ours.console.Get("/")
	assert.NotContains(t, home.Text("main"), "Sales")
	assert.Zero(t, home.Find(`a[href^="/reports"], a[href^="/groups"], a[href^="/customers?"]`).Length())
	assert.Equal(t, "Any Poll Order a package Renew Automatic renewal Stop Resume Tag", s.ours.console.Get("/batches").Text("option"))
}
