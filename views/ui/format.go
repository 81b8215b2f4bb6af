package ui

import (
	"context"
	"fmt"
	"math"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Dash stands for what is unknown or absent. Zero never does.
const Dash = "—"

const day = 24 * time.Hour

var figures = message.NewPrinter(language.English)

// OrDash returns text, or Dash when it is blank.
func OrDash(text string) string {
	if text == "" {
		return Dash
	}
	return text
}

// Number groups digits: 12,345.
func Number[N ~int | ~int32 | ~int64](n N) string { return figures.Sprint(int64(n)) }

// Count is Number for a count that stopped once it passed limit: 10,000+.
func Count[N ~int | ~int32 | ~int64](n, limit N) string {
	if n > limit {
		return Number(limit) + "+"
	}
	return Number(n)
}

// Decimal groups digits and keeps up to two decimals.
func Decimal(x float64) string { return figures.Sprint(number.Decimal(x, number.MaxFractionDigits(2))) }

// Percent shows part of whole to a tenth, never rounded up to 100%. It is Dash when whole is zero.
func Percent(part, whole int64) string {
	if whole == 0 {
		return Dash
	}
	return Decimal(math.Floor(float64(part)*1000/float64(whole))/10) + "%"
}

// Bytes shows an amount of data in the largest unit that it fills: 1.5 GB.
func Bytes(n int64) string {
	units := []string{"B", "KB", "MB", "GB", "TB", "PB"}
	size := float64(n)
	if n == 0 {
		return MB(0)
	}
	for math.Abs(size) >= 1024 && len(units) > 1 {
		units = units[1:]
		size /= 1024
	}
	return Decimal(size) + " " + units[0]
}

// MB shows bytes as megabytes, for figures that are compared with each other.
func MB(bytes int64) string { return Decimal(float64(bytes)/(1<<20)) + " MB" }

// Money shows fen as yuan: ¥1,234.50.
func Money(fen int64) string {
	if fen < 0 {
		return "-" + Money(-fen)
	}
	return fmt.Sprintf("¥%s.%02d", Number(fen/100), fen%100)
}

// Duration shows a length of time in its two largest units: 1 h 30 min.
func Duration(ctx context.Context, d time.Duration) string {
	switch d = d.Abs(); {
	case d > 0 && d < time.Second:
		return T(ctx, "ui.milliseconds", d.Milliseconds())
	case d < time.Minute:
		return T(ctx, "ui.seconds", Decimal(d.Truncate(time.Second/10).Seconds()))
	}
	first, rest := largestUnit(ctx, d)
	if rest < time.Second || (d >= time.Hour && rest < time.Minute) || (d >= day && rest < time.Hour) {
		return first
	}
	second, _ := largestUnit(ctx, rest)
	return first + " " + second
}

// Relative says how far t lies from the business time: 5 min ago, in 3 days.
func Relative(ctx context.Context, t time.Time) string {
	ahead := t.Sub(Now(ctx))
	distance, _ := largestUnit(ctx, ahead.Abs())
	switch {
	case t.IsZero():
		return Dash
	case ahead >= time.Second:
		return T(ctx, "ui.in", distance)
	case ahead > -time.Minute:
		return T(ctx, "ui.just_now")
	default:
		return T(ctx, "ui.ago", distance)
	}
}

func largestUnit(ctx context.Context, d time.Duration) (text string, rest time.Duration) {
	key := "ui.seconds"
	unit := time.Second
	switch {
	case d >= day:
		key = "ui.days"
		unit = day
	case d >= time.Hour:
		key = "ui.hours"
		unit = time.Hour
	case d >= time.Minute:
		key = "ui.minutes"
		unit = time.Minute
	}
	return T(ctx, key, int64(d/unit)), d % unit
}

// Date shows t's day in the business zone.
func Date(ctx context.Context, t time.Time) string { return format(ctx, t, time.DateOnly) }

// DateTime shows t to the minute in the business zone.
func DateTime(ctx context.Context, t time.Time) string { return format(ctx, t, "2006-01-02 15:04") }

func format(ctx context.Context, t time.Time, layout string) string {
	if t.IsZero() {
		return Dash
	}
	return t.In(Now(ctx).Location()).Format(layout)
}
