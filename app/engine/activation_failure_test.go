package engine_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
)

func TestOrderThatCannotBeWrittenIsNotBlamedOnItsActivation(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Exec("alter table orders add constraint broken check (false)")

	_, err := order(w, card, "M1000", "")
	require.ErrorContains(t, err, "order a package for holder")
	require.ErrorContains(t, err, "broken")
	assert.Nil(t, fault.As(err))
	assert.NotContains(t, w.Logged(), "activation failed")
}

func TestErrorOfAnEventIsNotBlamedOnAnActivationThatWasDue(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Order(card, "M1000", "M1000")
	w.Clock.Set(apptest.Time("2026-03-01 00:00:05"))

	errOnce := errors.New("fails once")
	next := errOnce
	err := w.Engine.Do(w.Ctx, apptest.Staff, card, func(*engine.Change, *fleet.Card) error {
		defer func() { next = nil }()
		return next
	})
	require.ErrorIs(t, err, errOnce)

	w.Settle()
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(card))
	assert.NotContains(t, w.Logged(), "activation failed")
}

func TestOrderToStartNowIsRefusedForItsFailedActivation(t *testing.T) {
	w, card := start(t, "2026-02-10")
	w.Exec("alter table package_usages add constraint broken check (status <> 1)")

	_, err := w.Engine.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(card), PackageCode: "M1000", StartNow: true})
	apptest.Refused(t, err, "error.activation_failed")
	assert.Empty(t, w.Packages(card))
}
