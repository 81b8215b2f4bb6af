package carriercheck_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/app/carrier"
	"simdesk/app/dev/apptest"
	"simdesk/app/domain/commission"
	"simdesk/app/platform/volume"
)

func TestFiguresAreHeldAgainstEachOther(t *testing.T) {
	t.Parallel()
	figure := func(call commission.Call, from, until string, mb int64) commission.Finding {
		return commission.Finding{Call: call, From: apptest.Time(from), Until: apptest.Time(until), Bytes: mb * volume.MB}
	}
	live := figure(commission.Usage, "2026-03-01", "2026-03-10 10:00", 2000)
	for _, c := range []struct {
		other commission.Finding
		want  commission.Verdict
	}{
		{figure(commission.DayEnd, "2026-03-01", "2026-03-10", 1900), commission.Agree},
		{figure(commission.DayEnd, "2026-03-01", "2026-03-10", 2100), commission.Disagree},
		{figure(commission.DayEnd, "2026-03-01", "2026-03-10", 2), commission.FarApart},
		{figure(commission.DayEnd, "2026-03-01", "2026-03-10", 0), commission.TooLittle},
		{figure(commission.Closing, "2026-02-01", "2026-03-01", 9000), commission.Plausible},
		{figure(commission.Closing, "2026-02-01", "2026-03-01", 6000*1024), commission.FarApart},
	} {
		assert.Equal(t, []commission.Comparison{{Earlier: c.other.Call, Later: live.Call, Verdict: c.want}}, commission.Compare([]commission.Finding{live, c.other}))
	}
}

func TestAnAbilityThatHasAnsweredTakesMoreRefusals(t *testing.T) {
	t.Parallel()
	now := apptest.Time("2026-03-10")
	record := commission.Record{Ability: carrier.AbilityGroups}
	refused := commission.Evidence{Ability: record.Ability, Refusal: &carrier.Error{Kind: carrier.KindRefused, Message: "no"}}
	for range 2 {
		record.Take(commission.Evidence{Answered: true}, now)
		for range 9 {
			assert.False(t, record.Take(refused, now))
		}
	}
	assert.True(t, record.Take(refused, now))
}

func TestAReplyOfAnyFormLosesItsIdentifiersAndKeepsItsFigures(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`{"message": "tok-abc for 1440123456789 at 10.2.3.4", "token": "tok-abc", "unforeseen": ["Acme Ltd"], "Acme plan": {"dataUsage": 10737418240}}`,
		`{"dataUsage": "10737418240", "ip": "2001:db8::7", "imei": 1440123456789, "customer": "Acme`,
		`<r owner="Acme Ltd"><NAME><![CDATA[Acme]]></NAME><MSG>898604A6102B7001C345 from 2001:db8::7</MSG><dataUsage>10737418240</dataUsage></r>`,
	} {
		text := commission.Redact([]carrier.Exchange{{
			Method: http.MethodGet, Path: "/devices/898604A6102B7001C345?access_number=1440123456789&startDate=20260301",
			Header: http.Header{"Sign": {"tok-abc"}}, Reply: carrier.Reply{Status: http.StatusOK, Body: []byte(body)},
		}}, nil)
		for _, private := range []string{"tok-abc", "1440123456789", "10.2.3.4", "db8", "Acme", "898604"} {
			assert.NotContains(t, text, private)
		}
		assert.Contains(t, text, "startDate=20260301")
		assert.Contains(t, text, "10737418240")
	}
}
