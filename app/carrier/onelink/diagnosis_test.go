package onelink

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

func replyingWith(t *testing.T, reply string) *gateway { return replies.Open(t, reply).(*gateway) }

func TestASessionOnAnyAPNIsOnline(t *testing.T) {
	for fields, want := range map[string]carrier.Session{
		`"simSessionList":[{"status":"00"},{"status":"01","ip":"10.1.2.3"}]`: {Online: true, IP: "10.1.2.3"},
		`"simSessionList":[{"status":"00","ip":"10.1.2.3"}]`:                 {},
		`"simSessionList":[]`: {},
	} {
		session, err := replyingWith(t, success(fields)).Session(t.Context(), card)
		require.NoError(t, err, fields)
		assert.Equal(t, want, session, fields)
	}
}

func TestDataServiceLeavesOutOtherServices(t *testing.T) {
	service, err := replyingWith(t, success(`"serviceTypeList":[{"serviceType":"08","serviceStatus":"1"},
		{"serviceType":"11","apnName":"CMNBIOT","serviceStatus":"0"},{"serviceType":"11","apnName":"CMIOT","serviceStatus":"1"}]`)).DataService(t.Context(), card)
	require.NoError(t, err)
	assert.Equal(t, carrier.DataService{On: true, APNs: []string{"CMIOT"}}, service)
}

func TestADiagnosisInAnUnknownFormIsNoAnswer(t *testing.T) {
	for _, fields := range []string{``, `"status":"2","simSessionList":[{"status":"1"}],"serviceTypeList":[{"serviceType":"11","serviceStatus":"on"}]`} {
		g := replyingWith(t, success(fields))
		_, powerErr := g.Powered(t.Context(), card)
		_, sessionErr := g.Session(t.Context(), card)
		_, serviceErr := g.DataService(t.Context(), card)
		for _, err := range []error{powerErr, sessionErr, serviceErr} {
			assert.Equal(t, carrier.KindUnreadable, carriertest.Failure(t, carrier.Retry, err).Kind, fields)
		}
	}
}

func TestADormantCardIsLeftToAPerson(t *testing.T) {
	_, err := open(t, routes{pathStatus: carriertest.OK(status("06"))}).(*gateway).Activate(t.Context(), card)
	assert.True(t, carriertest.Failure(t, carrier.GiveUp, err).NoEffect)
}
