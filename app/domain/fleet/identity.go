package fleet

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
)

var (
	iccidShape  = regexp.MustCompile(`^[0-9A-Z]{19,20}$`)
	paddedICCID = regexp.MustCompile(`^[0-9]{19}F$`)
	msisdnShape = regexp.MustCompile(`^[0-9]{5,15}$`)
	imeiShape   = regexp.MustCompile(`^[0-9]{14,16}$`)
	// Excel shows a long number as 8.98604E+19, and has lost its last digits by then.
	roundedNumber = regexp.MustCompile(`^[0-9]([.,][0-9]+)?E\+?0?[0-9]{1,2}$`)
)

// Compact undoes how people write a long number: it drops spaces, dashes and
// invisible marks, narrows full-width characters, and raises letters.
func Compact(typed string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), unicode.In(r, unicode.Pd, unicode.Cf):
			return -1
		case 'a' <= r && r <= 'z':
			return unicode.ToUpper(r)
		default:
			return r
		}
	}, width.Fold.String(typed))
}

// ParseICCID returns an ICCID as it is stored. It never looks at the check
// digit, which real cards often fail.
func ParseICCID(typed string) (string, error) {
	iccid := Compact(typed)
	switch {
	case iccid == "":
		return "", fault.Invalid("iccid", "error.required")
	case paddedICCID.MatchString(iccid):
		return iccid[:19], nil
	case iccidShape.MatchString(iccid):
		return iccid, nil
	default:
		return "", refuseNumber("iccid", iccid, "error.bad_iccid")
	}
}

// ParseMSISDN returns a phone number's digits. It may be blank.
func ParseMSISDN(typed string) (string, error) {
	return optionalNumber("msisdn", strings.TrimPrefix(Compact(typed), "+"), msisdnShape, "error.bad_msisdn")
}

// ParseIMEI returns an IMEI's digits. It may be blank.
func ParseIMEI(typed string) (string, error) {
	return optionalNumber("imei", Compact(typed), imeiShape, "error.bad_imei")
}

// ParseDeviceNo returns a device number as it is stored.
func ParseDeviceNo(typed string) (string, error) {
	return fault.Identifier("device_no", width.Fold.String(typed))
}

// FoldDeviceNo is the form in which two device numbers may not be equal. Like the database, it lowers only A to Z.
func FoldDeviceNo(number string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, number)
}

// ParseCustomer returns a customer's name. It may be blank.
func ParseCustomer(typed string) (string, error) { return customer.ParseName("customer", typed) }

func optionalNumber(field, number string, shape *regexp.Regexp, key string) (string, error) {
	if number != "" && !shape.MatchString(number) {
		return "", refuseNumber(field, number, key)
	}
	return number, nil
}

func refuseNumber(field, number, key string) error {
	if roundedNumber.MatchString(number) {
		return fault.Invalid(field, "error.rounded_by_excel")
	}
	return fault.Invalid(field, key)
}
