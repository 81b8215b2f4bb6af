package engine

import (
	"log/slog"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/timing"
)

// checkRequest says why a holder's packages are compared with their limits, for the log.
type checkRequest int

const (
	incidental checkRequest = iota
	scheduled
	byHand
)

// CheckPackages has the packages of a card's holder checked, at a person's request.
func CheckPackages(c *Change, card *fleet.Card) error {
	h := c.holderOf(card)
	h.check = byHand
	for _, u := range h.packages.Current() {
		u.CheckedAt = c.Now
	}
	return nil
}

// logCheck runs a check, and logs its start and each package's result.
func (c *Change) logCheck(h *holder, check func()) {
	level := slog.LevelDebug
	if h.check == byHand {
		level = slog.LevelInfo
	}
	log := c.engine.log
	if h.check != incidental && h.pool == nil && len(h.cards) == 0 && h.packages.Main() != nil {
		log.Warn("device has no cards, so it uses nothing", "holder_id", h.ID)
	}
	if h.check == incidental || !log.Enabled(c.ctx, level) {
		check()
		return
	}

	log.Log(c.ctx, level, "package check started", "holder_id", h.ID)
	began := time.Now()
	check()
	took := time.Since(began)
	if h.check == byHand {
		c.Timings.Add(timing.PackageCheck, 0, took, true)
	}
	for _, u := range h.packages.Current() {
		result := log.With("holder_id", h.ID, "usage_id", u.ID, "package", u.Terms.Code, "type", u.Terms.Type, "used_bytes", u.UsedBytes)
		if u.Terms.Unlimited() {
			result.Log(c.ctx, level, "package check skipped: unlimited")
			continue
		}
		result.Log(c.ctx, level, "package check finished",
			"limit_bytes", u.Terms.LimitBytes, "exceeded", u.UsedBytes >= u.Terms.LimitBytes, "duration", took)
	}
}
