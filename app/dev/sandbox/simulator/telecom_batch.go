package simulator

import (
	"encoding/json"
	"net/http"
)

// telecomMaxBatch is known for card details, and assumed for usage.
const telecomMaxBatch = 100

type telecomBatchRequest struct {
	Customer     string   `json:"custNumber"`
	UsageNumbers []string `json:"accessNumber"`
	InfoNumbers  []string `json:"accessNumbers"`
}

func (s *Simulator) routeTelecomBatches() {
	s.route(telecom, "POST /api/v1/batchQry/batchQryFlowByMonth", KindDayEnd,
		telecomBatch(func(r telecomBatchRequest) []string { return r.UsageNumbers }, telecomMonth))
	s.route(telecom, "POST /api/v1/prod/batchQrySimInfo", KindStatusBatch,
		telecomBatch(func(r telecomBatchRequest) []string { return r.InfoNumbers }, telecomInfo))
}

// telecomBatch finds the cards behind a list of numbers. Assumed: that the customer number may be blank.
func telecomBatch(list func(telecomBatchRequest) []string, answer func(*call, []string, map[string]Card) (reply, error)) endpoint {
	return telecomSigned(func(c *call) (reply, error) {
		var request telecomBatchRequest
		readable := json.Unmarshal(c.body, &request) == nil
		numbers := list(request)
		othersCustomer := request.Customer != "" && request.Customer != c.sim.Credentials.Tenant
		if !readable || othersCustomer || len(numbers) == 0 || len(numbers) > telecomMaxBatch {
			return jsonReply(http.StatusOK, object{"code": telecomBadParameter.code, "msg": telecomBadParameter.text})
		}
		cards, err := c.sim.cardsBehind(c.Context(), numbers)
		if err != nil {
			return reply{}, err
		}
		return answer(c, numbers, cards)
	})
}

// telecomMonth assumes that its figures end with yesterday, and that on the 1st it answers for the new month.
func telecomMonth(c *call, numbers []string, cards map[string]Card) (reply, error) {
	now := c.sim.Clock.Now()
	today := midnightBefore(now)
	month := monthFrom(today.AddDate(0, 0, 1-today.Day()))
	flows := []object{}
	for _, number := range numbers {
		outcome := unknownCard
		card, known := cards[number]
		if known {
			outcome = card.reachable()
		}
		if why, refused := telecomRefusals[outcome]; refused {
			flows = append(flows, object{"accessNumber": number, "status": why.code, "statusDesc": why.text})
		} else if used, found := c.figure(card, month, now); found {
			flows = append(flows, object{
				"accessNumber": number, "result": "1", "unit": "MB", "flowAmount": decimal(used, 20),
				"month": month.start.Format("200601"), "status": "0", "statusDesc": "查询成功",
			})
		}
	}
	return jsonReply(http.StatusOK, object{"code": 0, "msg": "查询成功", "data": flows})
}

// telecomInfo assumes that a cancelled card is left out, as it is from the single query.
func telecomInfo(c *call, numbers []string, cards map[string]Card) (reply, error) {
	listed := []object{}
	for _, number := range numbers {
		card, known := cards[number]
		if known && card.reachable() == accepted && !card.Cancelled && !c.faults.leavesOut(card) {
			listed = append(listed, object{"accessNumber": number, "iccid": card.ICCID, "simStatus": telecomState(card)})
		}
	}
	return jsonReply(http.StatusOK, object{"code": "0", "msg": "ok", "data": object{"qrySimInfoList": listed}})
}
