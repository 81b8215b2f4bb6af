package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestPoolsAndDevicesTakeICCIDsInASpreadsheetsQuotes(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	cards := site.AddCards("mobile", 4)
	support := site.As(staff.Support)
	support.Get("/pools/_new").Submit("/pools", "pool_no", "P", "iccids", "'"+cards[0]+"\n\""+cards[1]+"\t\"")
	support.Get("/devices/_new").Submit("/devices", "device_no", "D", "iccids", `="`+cards[2]+`"`+"\n'"+cards[3])
	assert.EqualValues(t, 2, site.Number("select count(*) from cards where pool_id is not null"))
	assert.EqualValues(t, 2, site.Number("select count(*) from cards where holder_id in (select id from devices)"))
}
