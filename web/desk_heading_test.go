package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/engine"
)

func TestLivePageBringsItsHeadingUpToDate(t *testing.T) {
	site, support, card, page := atDesk(t)
	const heading = `hx-partial[hx-target="#heading"] #heading`
	assert.Contains(t, support.Get(page).Text("#heading"), "Poll now Stop More")

	site.Exec("update cards set customer = 'Harbour Cranes'")
	site.Do(card, engine.Retire("lost"))
	assert.Equal(t, "Cards "+card+" Harbour Cranes Edit", support.Htmx(page).Get(page+"/live").Text(heading))
}
