package onelink

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"simdesk/app/carrier"
)

// The values of a reply's status that are known from public clients.
const (
	codeSuccess      = "0"
	codeNoSuchCard   = "11011"
	codeTokenExpired = "12021"
	codeStopReason   = "12141"
	codeBusy         = "13000"
	// Both say that the card is another customer's.
	codeNotYourCard    = "12007"
	codeNotYourCardToo = "12008"
)

// request is always posted, which keeps the password and the token out of URLs.
type request struct {
	TransID  string `json:"transid"`
	AppID    string `json:"appid,omitempty"`
	Password string `json:"password,omitempty"`
	Refresh  string `json:"refresh,omitempty"`
	Token    string `json:"token,omitempty"`
	ICCID    string `json:"iccid,omitempty"`
	OperType string `json:"operType,omitempty"`
}

type reply struct {
	Status  carrier.Scalar `json:"status"`
	Message string         `json:"message"`
	// Result is read only after a success: a refusal may put anything here.
	Result json.RawMessage `json:"result"`
}

// result holds the fields of every call's result[0].
type result struct {
	Token          string          `json:"token"`
	TTL            carrier.Scalar  `json:"ttl"`
	DataAmount     *carrier.Scalar `json:"dataAmount"`
	CardStatus     string          `json:"cardStatus"`
	StopReason     string          `json:"stopReason"`
	RealNameStatus *carrier.Scalar `json:"realNameStatus"`

	// client hides the token that this result was fetched with.
	client carrier.Client
}

// call makes a business call, and signs in again once if its token has died.
func (g *gateway) call(ctx context.Context, path string, fields request) (result, error) {
	client := g.client
	for retried := false; ; retried = true {
		token, err := g.tokens.get(ctx, g.signIn)
		if err != nil {
			return result{}, err
		}
		client = client.Hiding(token)
		fields.Token = token
		answer, err := g.post(ctx, client, path, fields)
		if err != nil {
			return result{}, err
		}
		if answer.Status == codeTokenExpired {
			g.tokens.forget(token)
			if !retried {
				continue
			}
		}
		return answer.open(client)
	}
}

func (g *gateway) post(ctx context.Context, client carrier.Client, path string, fields request) (reply, error) {
	body, err := client.Call(ctx, carrier.Request{Method: http.MethodPost, Path: path, Build: func() (http.Header, []byte) {
		fields.TransID = transID(g.login.AppID, time.Now(), rand.IntN(1e8))
		return nil, carrier.JSON(fields)
	}})
	if err != nil {
		return reply{}, err
	}
	var answer reply
	if err := json.Unmarshal(body, &answer); err != nil {
		return reply{}, client.Unreadable("%v", err)
	}
	return answer, nil
}

func transID(appID string, at time.Time, serial int) string {
	return fmt.Sprintf("%s%s%08d", appID, at.In(carrier.China).Format("20060102150405"), serial)
}

// open returns a successful reply's result, or sorts its failure.
func (r reply) open(client carrier.Client) (result, error) {
	const format = "OneLink answered %s: %s"
	switch r.Status {
	case codeSuccess:
	case "":
		return result{}, client.Unreadable("no status")
	case codeBusy: // An overloaded back end may have acted all the same.
		return result{}, client.Unanswered(carrier.Wait, format, r.Status, r.Message)
	case codeTokenExpired:
		return result{}, carrier.KindCredentials.Of(client.Refused(carrier.Wait, format, r.Status, r.Message))
	case codeNoSuchCard, codeNotYourCard, codeNotYourCardToo:
		return result{}, carrier.KindUnknownCard.Of(client.Refused(carrier.GiveUp, format, r.Status, r.Message))
	case codeStopReason:
		return result{}, client.Refused(carrier.GiveUp, format, r.Status, r.Message)
	default:
		return result{}, client.Refused(carrier.Retry, format, r.Status, r.Message)
	}
	var results []result
	if err := json.Unmarshal(r.Result, &results); err != nil {
		return result{}, client.Unreadable("result: %v", err)
	}
	if len(results) != 1 {
		return result{}, client.Unreadable("%d results in place of one", len(results))
	}
	results[0].client = client
	return results[0], nil
}
