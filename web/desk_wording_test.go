package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/engine"
)

func TestLivePageBringsItsHeadingUpToDate(t *testing.T) {
	site, support, card, page := atDesk(t)
	assert.Equal(t, "Poll now Stop More", support.Get(page).Text("#heading .btn"))

	site.NameCustomers("'Harbour Cranes'")
	site.Do(card, engine.Retire("lost"))
	live := support.Htmx(page).Get(page + "/live")
	assert.Equal(t, "Harbour Cranes Edit", live.Text(`hx-partial[hx-target="#heading"] #heading p, #heading .btn`))
}

func TestConfirmationCountsOrdersOfWhichItWouldSayTheSame(t *testing.T) {
	site, support, card, page := atDesk(t)
	site.Order(card, "M1000", "M1000", "M1000")

	prompt := support.Get(page + "/retire").Text("main")
	assert.Contains(t, prompt, "For 3 orders: “M1000” will be left with no card in service.")
	assert.Equal(t, 1, strings.Count(prompt, "M1000"))
}
