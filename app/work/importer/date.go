package importer

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
)

// A year outside these is a placeholder or a slip.
const firstYear, lastYear = 2000, 2099

const separatorOrSpace = `[-/., ] ?`

var (
	yearFirst  = regexp.MustCompile(`^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})(?: ?[日号])?`)
	shortYear  = regexp.MustCompile(`^(\d\d) ?年 ?(\d{1,2}) ?月 ?(\d{1,2})(?: ?[日号])?`)
	runOn      = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)`)
	yearLast   = regexp.MustCompile(`^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})`)
	dayMonth   = regexp.MustCompile(`^(\d{1,2})` + separatorOrSpace + `([a-z]{3,9})` + separatorOrSpace + `(\d{4})`)
	monthDay   = regexp.MustCompile(`^([a-z]{3,9})` + separatorOrSpace + `(\d{1,2})` + separatorOrSpace + `(\d{4})`)
	runOnClock = regexp.MustCompile(`^[ t]?(\d\d)(\d\d)(\d\d)$`)
	clockTime  = regexp.MustCompile(`^(?:,? |t)?(上午|下午)? ?(\d{1,2})[:时点](\d{1,2})分?(?::?(\d{1,2})(?:\.\d+)?秒?)? ?(am|pm)? ?(z|utc|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)?$`)
	serial     = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	weekday    = regexp.MustCompile(` ?(星期|周)[一二三四五六日天]`)
	// allShort has no telling which number is the year.
	allShort = regexp.MustCompile(`^\d{1,2}[-/.]\d{1,2}[-/.]\d{1,2}( |$)`)
	// noDate is what other systems write in place of a blank.
	noDate = regexp.MustCompile(`^(|-+|—|/|null|\\n|0000-00-00( 00:00:00)?)$`)
)

// parseDate reads a date, in the business zone unless it names another. A blank is the zero time.
func parseDate(column Column, typed string, zone *time.Location) (time.Time, error) {
	text := strings.Join(strings.Fields(strings.ToLower(width.Fold.String(typed))), " ")
	refuse := func(key string, args ...string) (time.Time, error) {
		return time.Time{}, fault.Invalid(string(column), key, args...)
	}
	d, rest := cutDay(weekday.ReplaceAllString(text, ""))
	switch {
	case d.swappable:
		return refuse("error.date_ambiguous", d.at(time.UTC).Format(time.DateOnly), day{year: d.year, month: d.day, day: d.month}.at(time.UTC).Format(time.DateOnly))
	case d.year == 0 && noDate.MatchString(text):
		return time.Time{}, nil
	case d.year == 0 && serial.MatchString(text):
		return refuse("error.date_serial")
	case d.year == 0 && allShort.MatchString(text):
		return refuse("error.date_short_year")
	case !d.real():
		return refuse("error.date_unreadable")
	case d.year < firstYear || d.year > lastYear:
		return refuse("error.date_out_of_range", strconv.Itoa(firstYear), strconv.Itoa(lastYear))
	case rest == "":
		return d.at(zone), nil
	}
	t, ok := d.withClock(rest, zone)
	if !ok {
		return refuse("error.date_unreadable")
	}
	return t, nil
}

// parseEnd reads an expiry. One with no time of day is its day's last second. So is one at 0:00,
// which is how Excel saves a bare date in a column of times, and one at 23:59, since it drops seconds.
func parseEnd(typed string, zone *time.Location) (time.Time, error) {
	end, err := parseDate(ExpiresAt, typed, zone)
	if end.IsZero() {
		return end, err
	}
	if end.Equal(clock.Day(end, 0)) || end.Hour() == 23 && end.Minute() == 59 {
		return clock.Day(end, 1).Add(-time.Second), nil
	}
	return end, nil
}

type day struct {
	year, month, day int
	// swappable is set when the day and the month could be each other.
	swappable bool
}

func (d day) at(zone *time.Location) time.Time {
	return clock.At(time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC), zone)
}

func (d day) real() bool {
	t := d.at(time.UTC)
	return int(t.Month()) == d.month && t.Day() == d.day
}

// cutDay returns the day that text starts with, or the zero day, and what follows it.
func cutDay(text string) (d day, rest string) {
	var m []string
	starts := func(shape *regexp.Regexp) bool {
		m = shape.FindStringSubmatch(text)
		return m != nil
	}
	switch {
	case starts(yearFirst), starts(runOn):
		d = day{year: number(m[1]), month: number(m[2]), day: number(m[3])}
	case starts(shortYear):
		d = day{year: firstYear + number(m[1]), month: number(m[2]), day: number(m[3])}
	case starts(yearLast):
		a := number(m[1])
		b := number(m[2])
		d = day{year: number(m[3]), month: min(a, b), day: max(a, b)}
		d.swappable = d.real() && a != b && d.day <= 12
	case starts(dayMonth):
		d = day{year: number(m[3]), month: monthNamed(m[2]), day: number(m[1])}
	case starts(monthDay):
		d = day{year: number(m[3]), month: monthNamed(m[1]), day: number(m[2])}
	default:
		return day{}, text
	}
	rest = text[len(m[0]):]
	// Digits may follow at once only where nothing could have cut them off the day's.
	if last := m[0][len(m[0])-1]; rest != "" && isDigit(rest[0]) && isDigit(last) && strings.Trim(text, "0123456789") != "" {
		return day{}, text
	}
	return d, rest
}

func (d day) withClock(text string, zone *time.Location) (time.Time, bool) {
	m := clockTime.FindStringSubmatch(runOnClock.ReplaceAllString(text, "$1:$2:$3"))
	if m == nil {
		return time.Time{}, false
	}
	half := m[1] + m[5]
	hour := number(m[2])
	minute := number(m[3])
	second := number(m[4])
	offset := m[6]
	if half == "pm" || half == "下午" {
		hour = hour%12 + 12
	} else if half != "" && hour == 12 {
		hour = 0
	}
	if hour == 24 && minute+second == 0 {
		hour, minute, second = 23, 59, 59
	}
	in := zone
	if offset != "" {
		in = zoneAt(offset)
	}
	t := clock.At(time.Date(d.year, time.Month(d.month), d.day, hour, minute, second, 0, time.UTC), in)
	return t.In(zone), hour < 24 && number(m[2]) <= 24 && minute < 60 && second < 60
}

func zoneAt(offset string) *time.Location {
	digits := strings.ReplaceAll(offset[1:], ":", "") + "0000"
	seconds := number(digits[:2])*3600 + number(digits[2:4])*60
	if offset[0] == '-' {
		seconds = -seconds
	}
	return time.FixedZone(offset, seconds)
}

func monthNamed(name string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), name) {
			return int(month)
		}
	}
	return 0
}

// number reads digits that a pattern has matched. Anything else is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
