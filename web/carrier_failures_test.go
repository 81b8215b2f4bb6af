package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/web/webtest"
)

const carrierFaultyInChinese = "运营商系统繁忙或故障。技术细节："

func TestFailedReadingsAndCommandsAreExplainedInTheReadersLanguage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	stopping := site.AddCard()
	site.Exec("update accounts set cool_down_seconds = 0")
	site.Misbehave(simulator.Faults{ErrorRate: 1})
	site.Do(stopping, engine.Stop("unpaid"))
	unread := site.AddCard()

	reader := site.As(staff.Reviewer).With("Accept-Language", "zh")
	for _, page := range []string{"/cards/" + unread, "/cards/" + stopping, "/failures", "/polling/calls?show=failing"} {
		assert.Contains(t, reader.Get(page).Text("main"), carrierFaultyInChinese+"the carrier answered HTTP 500", page)
	}
}

func TestBackingOffIsExplainedInTheReadersLanguage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Misbehave(simulator.Faults{Outage: true})
	site.AddCard()

	reader := site.As(staff.Reviewer).With("Accept-Language", "zh")
	for _, page := range []string{"/dashboard", "/accounts/mobile"} {
		assert.Contains(t, reader.Get(page).Text(".notice"), carrierFaultyInChinese+"cannot sign in", page)
	}
}
