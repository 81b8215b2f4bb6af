package simulator

import (
	"encoding/json"
	"net/http"
	"time"
)

const cisco = "cisco"

type ciscoRefusal struct {
	status     int
	code, text string
}

var (
	ciscoBadLogin  = ciscoRefusal{http.StatusUnauthorized, "10000001", "Invalid credentials."}
	ciscoBadJSON   = ciscoRefusal{http.StatusBadRequest, "10000023", "The request is not well formed."}
	ciscoThrottled = ciscoRefusal{http.StatusBadRequest, "40000029", "Rate limit exceeded."}

	ciscoRefusals = map[verdict]ciscoRefusal{
		unknownCard: {http.StatusNotFound, "20000001", "Resource not found - Invalid ICCID."},
		othersCard:  {http.StatusNotFound, "20000001", "Resource not found - Invalid ICCID."},
		failingCard: {http.StatusInternalServerError, "30000001", "Unknown server error."},
		// Assumed: that these are refused, and their codes.
		wrongState:  {http.StatusBadRequest, "99000001", "The device's status does not allow this change."},
		imposedStop: {http.StatusBadRequest, "99000002", "The operator has suspended the device."},
	}
)

func (s *Simulator) routeCisco() {
	s.route(cisco, "GET /rws/api/v1/devices/{iccid}/ctdUsages", KindDetails, ciscoSignedIn(ciscoUsage))
	s.route(cisco, "GET /rws/api/v1/devices/{iccid}/usageInZone", KindClosing, ciscoSignedIn(ciscoClosing))
	s.route(cisco, "GET /rws/api/v1/devices/{iccid}/sessionInfo", KindSession, ciscoSignedIn(ciscoSession))
	s.route(cisco, "PUT /rws/api/v1/devices/{iccid}", KindCommand, ciscoSignedIn(ciscoEdit))
}

func ciscoSignedIn(answer endpoint) endpoint {
	return func(c *call) (reply, error) {
		if user, key, _ := c.BasicAuth(); user != c.sim.Credentials.AppID || key != c.sim.Credentials.Secret {
			return ciscoBadLogin.reply()
		}
		return answer(c)
	}
}

func ciscoUsage(c *call) (reply, error) {
	card, outcome, err := c.read(c.PathValue("iccid"))
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return ciscoRefusals[outcome].reply()
	}
	words := stateWords{
		running: "ACTIVATED", stopped: choose(card.retired(), "RETIRED", "DEACTIVATED"), cancelled: "PURGED",
		awaiting: "ACTIVATION_READY", inTest: "TEST_READY", inStock: "INVENTORY",
	}
	return jsonReply(http.StatusOK, object{
		"iccid": card.ICCID, "status": card.state(words), "ratePlan": "demo",
		"ctdDataUsage": c.faults.counter(card), "overageLimitReached": false, "overageLimitOverride": "DEFAULT",
	})
}

// ciscoClosing takes any day as the start of a cycle, since that day belongs to the account.
func ciscoClosing(c *call) (reply, error) {
	start, malformed := time.Parse("2006-01-02Z07:00", c.URL.Query().Get("cycleStartDate"))
	if malformed != nil {
		return ciscoBadJSON.reply()
	}
	card, outcome, err := c.read(c.PathValue("iccid"))
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return ciscoRefusals[outcome].reply()
	}
	zonesByPlan := object{}
	if used, _ := c.figure(card, monthFrom(start), c.sim.Clock.Now()); used > 0 {
		zonesByPlan["demo, 1"] = []object{{"ratePlan": "demo", "zone": "home", "dataUsage": used, "dataUsageUnit": "bytes"}}
	}
	return jsonReply(http.StatusOK, object{
		"iccid": card.ICCID, "cycleStartDate": start.UTC().Format("2006-01-02T15:04:05.000Z"), "deviceCycleUsageInZones": zonesByPlan,
	})
}

func ciscoSession(c *call) (reply, error) {
	card, outcome, err := c.read(c.PathValue("iccid"))
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return ciscoRefusals[outcome].reply()
	}
	const layout = "2006-01-02 15:04:05.000-0700"
	now := c.sim.Clock.Now().UTC()
	session := object{"iccid": card.ICCID, "ipAddress": card.address(), "dateSessionStarted": now.Add(-time.Hour).Format(layout), "dateSessionEnded": nil}
	if !card.hasSession() {
		session["dateSessionEnded"] = now.Format(layout)
	}
	return jsonReply(http.StatusOK, session)
}

func ciscoEdit(c *call) (reply, error) {
	var edit struct {
		Status string `json:"status"`
	}
	if json.Unmarshal(c.body, &edit) != nil || (edit.Status != "ACTIVATED" && edit.Status != "DEACTIVATED") {
		return ciscoBadJSON.reply()
	}
	outcome, err := c.setStatus(c.PathValue("iccid"), edit.Status == "DEACTIVATED")
	if err != nil {
		return reply{}, err
	}
	if outcome != accepted {
		return ciscoRefusals[outcome].reply()
	}
	return jsonReply(http.StatusOK, object{"iccid": c.PathValue("iccid")})
}

func (r ciscoRefusal) reply() (reply, error) {
	return jsonReply(r.status, object{"errorMessage": r.text, "errorCode": r.code})
}
