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

const (
	// batchSize is the most cards that a list may name.
	batchSize     = 100
	listSeparator = "_"
)

// request is always posted, which keeps the password and the token out of URLs.
type request struct {
	TransID   string `json:"transid"`
	AppID     string `json:"appid,omitempty"`
	Password  string `json:"password,omitempty"`
	Refresh   string `json:"refresh,omitempty"`
	Token     string `json:"token,omitempty"`
	ICCID     string `json:"iccid,omitempty"`
	MSISDN    string `json:"msisdn,omitempty"`
	TestType  string `json:"testType,omitempty"`
	OperType  string `json:"operType,omitempty"`
	ICCIDs    string `json:"iccids,omitempty"`
	MSISDNs   string `json:"msisdns,omitempty"`
	QueryDate string `json:"queryDate,omitempty"`
	Reason    string `json:"reason,omitempty"`
	JobID     string `json:"jobId,omitempty"`
	GroupID   string `json:"groupId,omitempty"`
	PageSize  string `json:"pageSize,omitempty"`
	StartNum  string `json:"startNum,omitempty"`
}

// outcome is how a call went, or one card's part of a batch.
type outcome struct {
	Status  carrier.Scalar `json:"status"`
	Message string         `json:"message"`
}

type reply struct {
	outcome
	// Result is read only after a success: a refusal may put anything here.
	Result json.RawMessage `json:"result"`
}

// result holds the fields of result[0] for a sign-in, and for every call about one card.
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

// call makes a business call about one card.
func (g *gateway) call(ctx context.Context, path string, fields request) (result, error) {
	found, client, err := callFor[result](ctx, g, path, fields)
	found.client = client
	return found, err
}

// callFor makes a business call that has one result. The client hides the token that was used.
func callFor[T any](ctx context.Context, g *gateway, path string, fields request) (found T, _ carrier.Client, err error) {
	answer, client, err := g.send(ctx, path, fields)
	if err == nil {
		found, err = onlyResult[T](answer, client)
	}
	return found, client, err
}

// callForList is callFor with a result for each card.
func callForList[T any](ctx context.Context, g *gateway, path string, fields request) (found []T, _ carrier.Client, err error) {
	answer, client, err := g.send(ctx, path, fields)
	if err == nil {
		found, err = results[T](answer, client)
	}
	return found, client, err
}

// send posts with a token, and signs in again once if that has died.
func (g *gateway) send(ctx context.Context, path string, fields request) (reply, carrier.Client, error) {
	client := g.client
	for retried := false; ; retried = true {
		token, err := g.tokens.get(ctx, g.signIn)
		if err != nil {
			return reply{}, client, err
		}
		client = client.Hiding(token)
		fields.Token = token
		answer, err := g.post(ctx, client, path, fields)
		if answer.Status == codeTokenExpired {
			g.tokens.forget(token)
			if !retried {
				continue
			}
		}
		return answer, client, err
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

// err sorts a failure, and is nil for a success.
func (o outcome) err(client carrier.Client) error {
	const format = "OneLink answered %s: %s"
	switch o.Status {
	case codeSuccess:
		return nil
	case "":
		return client.Unreadable("no status")
	case codeBusy: // An overloaded back end may have acted all the same.
		return client.Unanswered(carrier.Wait, format, o.Status, o.Message)
	case codeTokenExpired:
		return carrier.KindCredentials.Of(client.Refused(carrier.Wait, format, o.Status, o.Message))
	case codeNoSuchCard, codeNotYourCard, codeNotYourCardToo:
		return carrier.KindUnknownCard.Of(client.Refused(carrier.GiveUp, format, o.Status, o.Message))
	case codeStopReason:
		return client.Refused(carrier.GiveUp, format, o.Status, o.Message)
	default:
		return client.Refused(carrier.Retry, format, o.Status, o.Message)
	}
}

func results[T any](answer reply, client carrier.Client) ([]T, error) {
	if err := answer.err(client); err != nil {
		return nil, err
	}
	var found []T
	if err := json.Unmarshal(answer.Result, &found); err != nil {
		return nil, client.Unreadable("result: %v", err)
	}
	return found, nil
}

func onlyResult[T any](answer reply, client carrier.Client) (only T, err error) {
	found, err := results[T](answer, client)
	if err != nil {
		return only, err
	}
	if len(found) != 1 {
		return only, client.Unreadable("%d results in place of one", len(found))
	}
	return found[0], nil
}
