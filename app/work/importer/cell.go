package importer

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/volume"
)

// excelDigits is how many digits of a number Excel keeps.
const excelDigits = 15

// lastSerial is the serial number of the year 9999's last day. 20260331 is past it, and so is read as digits.
const lastSerial = 2_958_465

// cellText returns a cell as it could be typed, so that a workbook and a text
// file are parsed alike.
func cellText(column Column, cell sheet.Value, book *sheet.Workbook) (string, error) {
	switch {
	case cell.Stored == sheet.AsNoValue:
		return cell.Text, fault.Invalid(string(column), "error.cell_without_value")
	case cell.Stored == sheet.AsText && (column == DeviceNo || column == PoolNo) && strings.Contains(cell.Text, ".") && scientific.MatchString(cell.Text):
		return cell.Text, errRounded(column)
	case cell.Stored == sheet.AsText || cell.Stored == sheet.AsMarkedText:
		return cell.Text, nil
	}
	n, err := strconv.ParseFloat(cell.Text, 64)
	if err != nil {
		return cell.Text, fault.Invalid(string(column), "error.cell_without_value")
	}
	digits := strconv.FormatFloat(n, 'f', -1, 64)
	switch {
	case column == CreatedAt || column == ActivatedAt || column == ExpiresAt || column == SilentUntil:
		if n < 0 || n > lastSerial {
			return digits, nil
		}
		return strings.TrimSuffix(book.Time(n).Format(time.DateTime), " 00:00:00"), nil
	case column == UsedMB || column == Price || column == PriceFen:
		return strconv.FormatFloat(n, 'f', 6, 64), nil
	case column == ICCID || n >= 1e15:
		return strconv.FormatFloat(n, 'E', 5, 64), errRounded(column)
	case column == IMEI && len(digits) != excelDigits, // It may have lost a leading zero.
		column != IMEI && column != MSISDN && cell.Stored == sheet.AsFormatted:
		return digits, fault.Invalid(string(column), "error.cell_is_number")
	default:
		return digits, nil
	}
}

func errRounded(column Column) error { return fault.Invalid(string(column), "error.rounded_by_excel") }

// bare drops the marks that keep Excel from taking an identifier for a number.
func bare(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("='\"`´‘’“”＇＂＝｀", r)
	})
}

var (
	scientific = regexp.MustCompile(`^(\d)(?:[.,](\d+))?[Ee]\+?(0?\d{1,2})$`)
	// shownAsNumber is a whole number with separators or decimals: 1,440,000 or 1440000.00.
	shownAsNumber = regexp.MustCompile(`^(\d{1,3}(?:,\d{3}){2,}|\d{5,})(?:\.0+)?$|^(\d{1,3}(?:\.\d{3}){2,}|\d{5,})(?:,0+)?$`)
	onlyDigits    = strings.NewReplacer(",", "", ".", "")
)

func parseICCID(text string) (string, error) {
	text = bare(text)
	iccid, err := fleet.ParseICCID(text)
	switch {
	case err != nil && strings.ContainsAny(text, ".,") && shownAsNumber.MatchString(text):
		return "", errRounded(ICCID)
	// A footer's words, run together, can have an ICCID's length.
	case err == nil && !isDigit(iccid[0]) && strings.ContainsFunc(text, unicode.IsSpace):
		return "", fault.Invalid(string(ICCID), "error.bad_iccid")
	default:
		return iccid, err
	}
}

// wholeNumber returns the digits of a phone number or IMEI that a spreadsheet
// showed as a quantity, if every one of them is still there.
func wholeNumber(text string) string {
	text = bare(text)
	if !strings.ContainsAny(text, ".,") {
		return text
	}
	digits := text
	if m := scientific.FindStringSubmatch(text); m != nil && len(m[2]) == number(m[3]) {
		digits = m[1] + m[2]
	} else if m := shownAsNumber.FindStringSubmatch(text); m != nil {
		digits = onlyDigits.Replace(m[1] + m[2])
	}
	if len(digits) > excelDigits {
		return text
	}
	return digits
}

func parseDeviceNo(text string) (string, error) {
	text = bare(text)
	if text == "" || text == "-" {
		return "", nil
	}
	if strings.Contains(text, "+") && scientific.MatchString(text) {
		return "", errRounded(DeviceNo)
	}
	return fleet.ParseDeviceNo(text)
}

var lineBreak = regexp.MustCompile(`\s*[\n\r\v\x{85}\x{2028}\x{2029}]\s*`)

// oneLine is a name that may have been wrapped in its cell, with between in place of each line break.
func oneLine(text, between string) string {
	text = norm.NFC.String(text)
	isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	if strings.ContainsFunc(text, isControl) {
		return strings.ReplaceAll(lineBreak.ReplaceAllString(text, between), "\t", " ")
	}
	return text
}

var (
	plainAmount = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$`)
	// eitherWay could be a thousand times more, or less.
	eitherWay    = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	commaGroups  = regexp.MustCompile(`^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$`)
	decimalComma = regexp.MustCompile(`^([1-9]\d{0,2}([. ]\d{3})+|\d+)(,\d+)?$`)
)

// amountText is a cell's amount in lower case, with single spaces. It is blank for the words that stand for none.
func amountText(cell string) string {
	text := strings.Join(strings.Fields(strings.ToLower(width.Fold.String(bare(cell)))), " ")
	if text == "null" || text == `\n` {
		return ""
	}
	return text
}

// parseAmount reads a number of zero or more, with either decimal mark and any separator of thousands. A very large one comes out infinite.
func parseAmount(text string) (amount float64, readable bool) {
	switch {
	case plainAmount.MatchString(text):
	case commaGroups.MatchString(text):
		text = strings.NewReplacer(",", "", " ", "").Replace(text)
	case decimalComma.MatchString(text):
		text = strings.NewReplacer(".", "", " ", "", ",", ".").Replace(text)
	default:
		return 0, false
	}
	amount, _ = strconv.ParseFloat(text, 64) // Its only failure here is that infinity.
	return amount, true
}

// checkOneReading refuses an amount whose one mark could be either a decimal mark or a separator of thousands.
func checkOneReading(column Column, text string, pointIsDecimal bool) error {
	if eitherWay.MatchString(text) && (!pointIsDecimal || strings.Contains(text, ",")) {
		return fault.Invalid(string(column), "error.amount_ambiguous", onlyDigits.Replace(text), strings.ReplaceAll(text, ",", ".")+"0")
	}
	return nil
}

// parseMB reads megabytes. It returns nil for a blank.
func parseMB(text string, pointIsDecimal bool) (*float64, error) {
	if text = amountText(text); text == "" {
		return nil, nil
	}
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(text, "mb"), "m"))
	if err := checkOneReading(UsedMB, text, pointIsDecimal); err != nil {
		return nil, err
	}
	mb, readable := parseAmount(text)
	if !readable {
		return nil, fault.Invalid(string(UsedMB), "error.amount_unreadable")
	}
	bytes, err := volume.FromMB(string(UsedMB), mb)
	return new(volume.ToMB(bytes)), err
}

// maxKept is more characters than any good cell has. maxExcerpt is how many a message quotes.
const maxKept, maxExcerpt = 1000, 60

func clip(text string, limit int) string {
	if len(text) > limit && utf8.RuneCountInString(text) > limit {
		text = string([]rune(text)[:limit]) + "…"
	}
	return strings.ReplaceAll(text, "\x00", "␀") // PostgreSQL stores no NUL.
}

// excerpt is a cell as a message can quote it, on a page or a terminal.
func excerpt(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '␣'
		}
		return r
	}, clip(text, maxExcerpt))
}
