package api

import (
	"net/url"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/views/i18n"
)

func (s *server) ListCardUsage(c echo.Context, iccid ICCID, _ ListCardUsageParams) error {
	card, err := overview.OfCard(ctxOf(c), s.DB, scopeOf(c), iccid)
	if err != nil {
		return err
	}
	return s.listDays(c, overview.Subject{Holder: card.Holder, Card: card}, func(day overview.Day) bool { return card.InDevice() && day.ICCID != card.ICCID })
}

func (s *server) ListDeviceUsage(c echo.Context, number DeviceNo, _ ListDeviceUsageParams) error {
	h, err := overview.OfDevice(ctxOf(c), s.DB, scopeOf(c), number)
	if err != nil {
		return err
	}
	return s.listDays(c, h.Subject(), func(overview.Day) bool { return false })
}

func (s *server) listDays(c echo.Context, subject overview.Subject, leftOut func(overview.Day) bool) error {
	return withPage(c, only(), func(_ url.Values, request store.PageRequest) error {
		usage, err := subject.DailyUsage(ctxOf(c), s.DB)
		if err != nil {
			return err
		}
		page, err := usage.Recent(ctxOf(c), s.DB, request)
		page.Items = each(page.Items, func(cards []overview.Day) []overview.Day { return slices.DeleteFunc(cards, leftOut) })
		page.Items = slices.DeleteFunc(page.Items, func(cards []overview.Day) bool { return len(cards) == 0 })
		return answerPage(c, page, err, dayOf)
	})
}

func dayOf(parts []overview.Day) Day {
	day := Day{Day: parts[0].Day.Format(time.DateOnly), Span: DaySpanDay, Cards: []CardDay{}}
	if parts[0].WholeMonth {
		day.Span = DaySpanMonth
	}
	var used, corrected int64
	for _, part := range parts {
		used += part.Bytes
		corrected += part.CorrectedBytes
		if part.ICCID != "" {
			day.Cards = append(day.Cards, CardDay{ICCID: part.ICCID, UsedMB: volume.ToMB(part.Bytes)})
		}
	}
	day.UsedMB = volume.ToMB(used)
	day.CorrectedMB = volume.ToMB(corrected)
	return day
}

func (s *server) ListCardHistory(c echo.Context, iccid ICCID, _ ListCardHistoryParams) error {
	return s.listHistory(c, find.Subject{ICCID: iccid})
}

func (s *server) ListDeviceHistory(c echo.Context, number DeviceNo, _ ListDeviceHistoryParams) error {
	return s.listHistory(c, find.Subject{DeviceNo: number})
}

func (s *server) listHistory(c echo.Context, subject find.Subject) error {
	return withPage(c, find.ParseOperationFilter, func(filter find.OperationFilter, request store.PageRequest) error {
		filter.Subject = subject
		page, err := find.Operations(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, func(entry *find.Operation) Event { return eventOf(i18n.From(ctxOf(c)), entry) })
	})
}

func eventOf(language i18n.Language, entry *find.Operation) Event {
	return Event{
		ID:        entry.ID,
		At:        entry.At,
		Type:      string(entry.Type),
		Title:     language.T("op." + string(entry.Type)),
		ICCID:     orNull(entry.ICCID),
		DeviceNo:  orNull(entry.DeviceNo),
		PoolNo:    orNull(entry.PoolNo),
		Operator:  orNull(string(entry.Actor)),
		Target:    orNull(entry.Target),
		Reason:    orNull(entry.Reason),
		Note:      orNull(entry.Note),
		UsageID:   orNull(entry.UsageID),
		UsedMB:    mb(entry.UsedBytes),
		LimitMB:   mb(orNull(entry.LimitBytes)),
		CounterMB: mb(entry.CounterBytes),
		ReadAt:    timeOrNull(entry.ReadAt),
		AmountMB:  mb(orNull(entry.AmountBytes)),
		Until:     timeOrNull(entry.Until),
		Customer:  orNull(entry.Customer),
	}
}
