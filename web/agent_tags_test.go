package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAgentSeesNothingOfTheTagsOfOurStaff(t *testing.T) {
	s := newAgentSite(t)
	card := s.ours.card
	const private = "bad-payer"
	agentsTags := func() string { return s.ours.api.gets(200, "GET /cards/%s", card).Get("tags").Raw }
	staffsTags := func() string { return s.staff.gets(200, "GET /cards/%s", card).Get("tags").Raw }
	tagged := func() int { return len(s.ours.api.gets(200, "GET /cards?tag=%s", private).Get("items").Array()) }
	before := agentsTags()

	s.staff.gets(200, `POST /cards/%s/tags {"tags": [%q]}`, card, private)
	s.staff.gets(200, `POST /devices/%s/tags {"tags": [%q]}`, s.ours.device, private)
	s.staff.gets(200, `POST /pools/%s/tags {"tags": [%q]}`, s.ours.pool, private)
	for _, path := range []string{
		"/cards", "/cards/" + card, "/cards/" + card + "/history", "/devices", "/devices/" + s.ours.device, "/pools", "/pools/" + s.ours.pool, "/events?limit=500",
	} {
		assert.NotContains(t, s.ours.api.gets(200, "GET %s", path).Raw, private, path)
	}
	for _, path := range []string{"/cards", "/cards/" + card} {
		assert.NotContains(t, s.ours.console.Get(path).Find("body").Text(), private, path)
	}
	assert.Zero(t, tagged())

	s.ours.api.gets(200, `POST /cards/%s/tags {"tags": [%q]}`, card, private)
	assert.Contains(t, agentsTags(), private, "it may choose the same word")
	assert.Equal(t, 1, tagged())
	s.ours.api.gets(200, "DELETE /cards/%s/tags?tag=%s", card, private)
	assert.Equal(t, before, agentsTags())
	assert.Contains(t, staffsTags(), private)
}
