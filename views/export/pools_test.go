package export

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
)

func TestOnlyAPackagesOwnOrderHasItsUsageAndLimit(t *testing.T) {
	usage := new(subscription.PackageUsage)
	usage.Terms = &catalog.Terms{LimitBytes: 300 * volume.MB}
	usage.UsedBytes = 40 * volume.MB
	figures := func(joinedCards int64) (cells []sheet.Cell) {
		for _, column := range Orders(t.Context()) {
			if column.key == "column.used" || column.key == "column.limit" {
				cells = append(cells, column.cell(&find.Order{Order: subscription.Order{JoinedCards: joinedCards}, Usage: usage}))
			}
		}
		return cells
	}
	assert.Equal(t, []sheet.Cell{sheet.Number(40.0), sheet.Number(300.0)}, figures(0))
	assert.Equal(t, []sheet.Cell{{}, {}}, figures(1))
}
