package unicom

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/emmansun/gmsm/sm3"

	"simdesk/app/carrier"
)

// codeSuccess must stand in both layers of a reply: the gateway's and the platform's.
const codeSuccess = "0000"

type request struct {
	AppID     string      `json:"app_id"`
	Timestamp string      `json:"timestamp"`
	TransID   string      `json:"trans_id"`
	Token     string      `json:"token"`
	Data      requestData `json:"data"`
}

type requestData struct {
	MessageID    string   `json:"messageId"`
	OpenID       string   `json:"openId"`
	Version      string   `json:"version"`
	ICCIDs       []string `json:"iccids,omitempty"`
	ICCID        string   `json:"iccid,omitempty"`
	BillingCycle string   `json:"billingCycle,omitempty"`
	ChangeType   string   `json:"changeType,omitempty"`
	TargetValue  string   `json:"targetValue,omitempty"`
	Asynchronous string   `json:"asynchronous,omitempty"`
}

// result is the platform's layer of a reply.
type result struct {
	Code        carrier.Scalar `json:"resultCode"`
	Description string         `json:"resultDesc"`
	Terminals   []terminal     `json:"terminals"`
	CycleTotal  carrier.Scalar `json:"totalDataVolume"`
	CycleStart  string         `json:"cycleStartDate"`

	// client hides the token that this result was fetched with.
	client carrier.Client
}

type terminal struct {
	ICCID     string         `json:"iccid"`
	Status    carrier.Scalar `json:"simStatus"`
	RealName  carrier.Scalar `json:"realNameStatus"`
	DataUsage carrier.Scalar `json:"monthToDateDataUsage"`
}

// sign wraps data in a request made at the given time.
func sign(login carrier.Credentials, at time.Time, serial int, data requestData) request {
	at = at.In(carrier.China)
	millis := at.Nanosecond() / int(time.Millisecond)
	signed := request{
		AppID:     login.AppID,
		Timestamp: fmt.Sprintf("%s %03d", at.Format(time.DateTime), millis),
		TransID:   fmt.Sprintf("%s%03d%06d", at.Format("20060102150405"), millis, serial),
		Data:      data,
	}
	text := "app_id" + signed.AppID + "timestamp" + signed.Timestamp + "trans_id" + signed.TransID + login.Secret
	signed.Token = fmt.Sprintf("%x", sm3.Sum([]byte(text)))
	signed.Data.MessageID = signed.TransID
	signed.Data.OpenID = login.Tenant
	signed.Data.Version = "1.0"
	return signed
}

// post fails unless the gateway passed the call on. The platform may still have refused it.
func (g *gateway) post(ctx context.Context, name string, data requestData) (result, error) {
	client := g.client
	body, err := g.client.Call(ctx, carrier.Request{
		Method: http.MethodPost,
		Path:   "/" + name + "/V1/1Main/vV1.1",
		Build: func() (http.Header, []byte) {
			signed := sign(g.login, time.Now(), rand.IntN(1e6), data)
			client = client.Hiding(signed.Token)
			return nil, carrier.JSON(signed)
		},
	})
	if err != nil {
		return result{}, err
	}

	var outer struct {
		Status  carrier.Scalar  `json:"status"`
		Message string          `json:"message"`
		Data    json.RawMessage `json:"data"`
	}
	switch err := json.Unmarshal(body, &outer); {
	case err != nil:
		return result{}, client.Unreadable("%v", err)
	case outer.Status == "":
		return result{}, client.Unreadable("no status")
	case outer.Status != codeSuccess:
		// The gateway knows accounts and not cards. It may also have lost the platform's answer.
		return result{}, carrier.KindRefused.Of(client.Unanswered(carrier.Wait, "Unicom's gateway answered %s: %s", outer.Status, outer.Message))
	}

	inner := result{client: client}
	switch err := json.Unmarshal(outer.Data, &inner); {
	case err != nil:
		return result{}, client.Unreadable("data: %v", err)
	case inner.Code == "":
		return result{}, client.Unreadable("no resultCode")
	}
	return inner, nil
}

func (r result) refused() bool { return r.Code != codeSuccess }

func (r result) err() error {
	if r.refused() {
		return r.client.Refused(carrier.Retry, "Unicom answered %s: %s", r.Code, r.Description)
	}
	return nil
}

// terminal finds a card by its ICCID, since the list may be short or in another order.
func (r result) terminal(card carrier.Card) (terminal, error) {
	if err := r.err(); err != nil {
		return terminal{}, err
	}
	for _, found := range r.Terminals {
		if strings.EqualFold(found.ICCID, card.ICCID) {
			return found, nil
		}
	}
	return terminal{}, carrier.KindUnknownCard.Of(r.client.Refused(carrier.Retry, "Unicom left the card out of its reply"))
}
