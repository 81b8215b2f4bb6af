package notify

import (
	"crypto/tls"
	"errors"
	"net"

	"simdesk/app/domain/alertchannel"
)

// failureOf sorts an error from the network, and gives any other the fallback reason.
func failureOf(err error, fallback alertchannel.Reason) *alertchannel.Failure {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, errOutOfReach):
		return &alertchannel.Failure{Reason: alertchannel.OutOfReach, Final: true}
	case untrusted:
		return &alertchannel.Failure{Reason: alertchannel.BadCertificate}
	case isNetwork && network.Timeout():
		return &alertchannel.Failure{Reason: alertchannel.TimedOut}
	case isNetwork:
		return &alertchannel.Failure{Reason: alertchannel.Unreachable}
	default:
		return &alertchannel.Failure{Reason: fallback}
	}
}
