package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/work/importer"
)

func TestADeviceNumberThatDiffersOnlyInCaseIsABadRow(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.load(importer.Cards, "iccid,device_no\n89860400000000000001,gate\n")
	done := w.load(importer.Cards, "iccid,device_no\n"+
		"89860400000000000002,GATE\n89860400000000000003,gate\n89860400000000000004,Pump\n89860400000000000005,pump\n")
	assert.Equal(t, []string{"2 device_no taken_in_any_case", "5 device_no taken_in_any_case"}, w.listed(done, importer.BadRows))
	assert.EqualValues(t, 2, w.Number("select count(*) from devices"))
}
