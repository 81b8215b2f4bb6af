package notify

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/alertchannel"
)

// Nothing here is dialled: the addresses are only values.
func TestReach(t *testing.T) {
	for want, addresses := range map[[3]bool][]string{
		{true, true, false}:  {"1.2.3.4", "172.32.0.1", "2400:1::1", "::ffff:1.2.3.4"},
		{false, true, true}:  {"127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"},
		{false, true, false}: {"10.1.2.3", "172.16.0.1", "192.168.1.1", "fd12::1", "::ffff:10.1.2.3"},
		{false, false, false}: {
			"169.254.10.20", "::ffff:169.254.10.20", "fe80::1", "fe80::1%eth0", "0.0.0.0", "0.1.2.3", "::", "100.64.0.1", "192.0.0.8",
			"192.0.2.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "ff02::1", "fec0::1",
			"64:ff9b::a01:203", "2002:a01:203::1", "2001::1", "2001:db8::1", "::10.1.2.3",
		},
	} {
		for _, text := range addresses {
			address := netip.MustParseAddr(text)
			assert.Equal(t, want, [3]bool{Public.Allows(address), Internal.Allows(address), Loopback.Allows(address)}, text)
		}
	}
	assert.False(t, Internal.Allows(netip.Addr{}))
}

func TestSigningVectors(t *testing.T) {
	at := time.UnixMilli(1736906584005)

	address, body := robotRequest(alertchannel.DingTalk, credentials{URL: "https://robot.example/send?access_token=t", Secret: "SECdemo"}, "hi", at)
	assert.Equal(t, "https://robot.example/send?access_token=t&sign=ATjtDPyVEZfYrorPMDDeDRiIOF8dnH%2FwGZaY0Ppp12I%3D&timestamp=1736906584005", address)
	assert.JSONEq(t, `{"msgtype":"text","text":{"content":"hi"}}`, string(body))

	_, body = robotRequest(alertchannel.Feishu, credentials{Secret: "demo-secret"}, "hi", at)
	assert.JSONEq(t, `{"timestamp":"1736906584","sign":"QUpd6Onqt59RlYfGX3sPxLI8QG0nMVybaWPAFivItG8=","msg_type":"text","content":{"text":"hi"}}`, string(body))
	_, body = robotRequest(alertchannel.Feishu, credentials{}, "hi", at)
	assert.JSONEq(t, `{"msg_type":"text","content":{"text":"hi"}}`, string(body))

	header, err := SignedHeader("msg_p5jXN8AQM9LWM0D4loKWxJek", time.Unix(1614265330, 0), []byte(`{"test": 2432232314}`), "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")
	require.NoError(t, err)
	assert.Equal(t, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=", header.Get("webhook-signature"))
	header, err = SignedHeader("msg_demo1", at, []byte(`{"type":"card.stopped"}`), "whsec_ZGVtby1zZWNyZXQtZGVtby1zZWNyZXQt")
	require.NoError(t, err)
	assert.Equal(t, "v1,6OFQnDaXoUcoEAC6/KTuKKIDmQslx76Mmjw8591q6+Y=", header.Get("webhook-signature"))
}
