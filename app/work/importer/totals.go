package importer

import (
	"regexp"
	"slices"

	"simdesk/app/platform/sheet"
)

var (
	totalsLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|[合总小共][\s　]*计|汇总|共)[\s　:：]*(\d[\d,]*\s*([张条行个]卡?|cards?|rows?))?.{0,3}$`)
	// tally is a count of rows, which is too short to name a card.
	tally = regexp.MustCompile(`(?i)^(|[-—/]+|共?\s*[\d,]{1,9}\s*([张条行个]卡?|cards?|rows?)?)$`)
)

// isTotals reports whether a row is labelled as the totals, in place of an ICCID or in its first filled cell.
func (r *reader) isTotals(cells sheet.Row) bool {
	iccid := cells.At(r.indexOf(ICCID))
	if totalsLabel.MatchString(iccid.Text) {
		return true
	}
	namesCard := iccid.Stored != sheet.AsNoValue && !tally.MatchString(iccid.Text)
	namesSale := cells.At(r.indexOf(DeviceNo)).Text+cells.At(r.indexOf(PoolNo)).Text != "" && !tally.MatchString(cells.At(r.indexOf(PackageCode)).Text)
	first := slices.IndexFunc(cells.Cells, func(cell sheet.Value) bool { return cell.Text != "" })
	// A customer or a tag may be called Total.
	isName := first == r.indexOf(Customer) || first == r.indexOf(Tags)
	return !namesCard && !namesSale && !isName && totalsLabel.MatchString(cells.At(first).Text)
}
