package importer

import (
	"strings"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
)

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// looksRounded reports whether an ICCID has only zeros after the digits that Excel keeps.
func looksRounded(iccid string) bool {
	return len(iccid) > excelDigits && allDigits(iccid) && strings.Trim(iccid[excelDigits:], "0") == ""
}

// checkRounding refuses a row whose ICCID Excel rounded and saved in full. Real ranges pass through
// such numbers too, so it did only if most of the file's all-digit ICCIDs look that way.
func (r *reader) checkRounding(row *Row) error {
	iccid, _ := row.names()
	if !looksRounded(iccid) {
		return nil
	}
	most, err := r.mostlyRounded()
	if most && err == nil {
		row.Card = nil
		row.Sale = nil
		row.ToCheck = iccid
		row.refuse(r.kind, fault.Invalid(string(ICCID), "error.rounded_to_zeros"))
	}
	return err
}

// countRounded reads the whole file once more, so it is left until an ICCID looks rounded.
func (r *reader) countRounded() (most bool, err error) {
	var numeric, rounded int
	err = r.table.Each(func(cells sheet.Row) error {
		iccid := cells.At(r.indexOf(ICCID)).Text
		if !allDigits(iccid) {
			iccid, _ = parseICCID(iccid) // One that is unreadable comes back blank.
		}
		if len(iccid) > excelDigits && allDigits(iccid) {
			numeric++
			if looksRounded(iccid) {
				rounded++
			}
		}
		return nil
	})
	return 2*rounded > numeric, err
}
