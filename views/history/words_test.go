package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
	"simdesk/views/history"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

func TestEntriesReadAsSentences(t *testing.T) {
	at := apptest.Time("2026-03-10 09:30")
	used, counter := 120*volume.MB, 300*volume.MB
	for _, c := range []struct {
		language i18n.Language
		entry    oplog.Entry
		want     string
	}{
		{
			i18n.Chinese,
			oplog.Entry{Type: oplog.Stopped, Reason: "quota", UsedBytes: &used, LimitBytes: 100 * volume.MB, CounterBytes: &counter, ReadAt: at},
			"停机：套餐超额||套餐：Basic;已用 120 MB，限额 100 MB;运营商读数 300 MB（2026-03-10 09:30）||系统自动",
		},
		{
			i18n.English,
			oplog.Entry{Type: oplog.Corrected, Actor: "mei", Note: "billed twice", UsedBytes: &used, AmountBytes: -80 * volume.MB},
			"|The usage of “Basic” was corrected from 200 MB to 120 MB.|120 MB used, with no limit|billed twice|mei",
		},
		{i18n.English, oplog.Entry{Type: oplog.Edited, Reason: "customer", Note: "Old", Target: "New"}, "|Customer changed from “Old” to “New”.|||System"},
		{i18n.English, oplog.Entry{Type: oplog.FoundStopped, Target: "credit,forced"}, "that. The carrier's reason: credit control, forced stop.|"},
	} {
		ctx := ui.With(i18n.With(t.Context(), c.language), &ui.Frame{Now: at})
		e := &find.Operation{Entry: c.entry, PackageName: "Basic"}
		assert.Contains(t, fmt.Sprintf("%s|%s|%s|%s|%s", history.Title(ctx, e), history.Sentence(ctx, e),
			strings.Join(history.Evidence(ctx, e), ";"), history.Remark(e), history.Actor(ctx, e.Actor)), c.want)
	}
}
