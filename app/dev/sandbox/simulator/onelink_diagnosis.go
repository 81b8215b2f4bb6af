package simulator

import (
	"net/http"
	"time"
)

func (s *Simulator) routeOneLinkDiagnosis() {
	s.route(oneLink, "POST /query/card-bind-status", KindBinding, oneLinkSignedIn(oneLinkBinding))
	s.route(oneLink, "POST /query/sim-communication-function-status", KindDataService, oneLinkQuery(oneLinkServices))
	s.route(oneLink, "POST /query/on-off-status", KindPower, oneLinkQuery(oneLinkPower))
	s.route(oneLink, "POST /query/sim-session", KindSession, oneLinkQuery(oneLinkSession))
	s.route(oneLink, "POST /operate/sim-gprs-status-reset", KindNetworkReset, oneLinkOperation("", (*Card).resetNetwork))
	s.route(oneLink, "POST /operate/card-bind-by-bill", KindUnbind, oneLinkOperation("2", (*Card).unbind))
}

func oneLinkBinding(c *call, request oneLinkRequest) (reply, error) {
	if request.TestType != "0" && request.TestType != "1" {
		return oneLinkRefuse(oneLinkBadParameter)
	}
	cards, err := c.sim.cardsBehind(c.Context(), []string{request.MSISDN})
	card, known := cards[request.MSISDN]
	switch {
	case err != nil:
		return reply{}, err
	case !known:
		return oneLinkRefuse(oneLinkRefusals[unknownCard])
	case card.reachable() != accepted:
		return oneLinkRefuse(oneLinkRefusals[card.reachable()])
	}
	return oneLinkAnswer(object{"result": choose(card.separated(), "0", "1")})
}

// Assumed: the name of the list.
func oneLinkServices(_ *call, card Card) object {
	return object{"serviceTypeList": []object{
		{"serviceType": "08", "serviceStatus": "0"},
		{"serviceType": "11", "apnName": "CMIOT", "serviceStatus": choose(card.DataOff, "0", "1")},
	}}
}

func oneLinkPower(_ *call, card Card) object {
	return object{"status": choose(card.PoweredOff, "0", "1")}
}

func oneLinkSession(_ *call, card Card) object {
	session := object{"apnId": "CMIOT", "status": "00"}
	if card.hasSession() {
		session = object{"apnId": "CMIOT", "status": "01", "ip": card.address(), "rat": "6"}
	}
	return object{"simSessionList": []object{session}}
}

// oneLinkOperation serves a change that takes one operType, or none, and has no result.
func oneLinkOperation(operType string, take func(*Card, time.Time) verdict) endpoint {
	return oneLinkSignedIn(func(c *call, request oneLinkRequest) (reply, error) {
		if request.OperType != operType {
			return oneLinkRefuse(oneLinkBadParameter)
		}
		outcome, err := c.change(request.ICCID, take)
		if err != nil {
			return reply{}, err
		}
		said := oneLinkOutcome(outcome)
		return jsonReply(http.StatusOK, object{"status": said.code, "message": said.text, "result": []object{}})
	})
}
