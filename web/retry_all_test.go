package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/views/trouble"
	"simdesk/views/ui"
	"simdesk/web/webtest"
)

func TestRetryAllTakesNoMoreCommandsThanItsDialogCounted(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 2)
	site.Exec("update accounts set cool_down_seconds = 0")
	site.Misbehave(simulator.Faults{ErrorRate: 1})
	site.Do(cards[0], engine.Stop("unpaid"))
	operator := site.As(staff.Operator)
	ofOne := operator.Get(trouble.CommandsPath)
	site.Do(cards[1], engine.Stop("unpaid"))
	ofTwo := operator.Get(trouble.CommandsPath)
	site.Misbehave(simulator.Faults{})

	const retryAll = "/failures/commands/retry"
	assert.Contains(t, ofOne.Submit(retryAll).Follow().Flash(), "1 → 2")
	site.Settle()
	assert.False(t, site.Simulated(cards[0]).Stopped)

	site.Do(cards[0], engine.RetryCommand)
	assert.Equal(t, "/batches/1", ofTwo.Submit(retryAll).Location, "fewer than it counted do no harm")
	site.Settle()
	assert.True(t, site.Simulated(cards[1]).Stopped)
}

func TestRetryAllTakesNoMoreActivationsThanItsDialogCounted(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("M", 1, 100))
	cards := site.AddCards("mobile", 2)
	site.Order(cards[0], "M", "M")
	site.Order(cards[1], "M", "M")
	site.Exec("alter table package_usages add constraint broken check (priority = 1 or status = 0) not valid")
	site.GoTo("2026-04-01")
	for range subscription.ActivationRetries {
		site.Wait(subscription.ActivationRetryGap)
	}
	operator := site.As(staff.Operator)

	const retryAll = "/failures/activations/retry"
	assert.Contains(t, operator.Post(retryAll, ui.ShownField, trouble.RetryValues(1).Encode()).Follow().Flash(), "1 → 2")
	assert.Contains(t, operator.Get(trouble.ActivationsPath).Submit(retryAll).Follow().Flash(), "2 activations are being retried")
}
