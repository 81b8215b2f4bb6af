package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestAccountPageSaysWhereTheBudgetGoesAndWhatTheCarrierLacks(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.AddAccount("cisco", "cisco")
	site.AddCards("mobile", 3)
	reviewer := site.As(staff.Reviewer)

	mobile := reviewer.Get("/accounts/mobile")
	assert.Equal(t, "3", mobile.Text("#spent-status td:nth-child(3)"))
	assert.Contains(t, mobile.Text("#unseen"), "a card's traffic is seen within 1 h")
	assert.Contains(t, mobile.Text("#abilities"), "100 cards a call")

	cisco := reviewer.Get("/accounts/cisco")
	assert.Zero(t, cisco.Find("#spent-day_end").Length())
	assert.Contains(t, cisco.Text("#abilities"), "Only live readings see a card's traffic.")
}
