package install_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/billing"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/health"
	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
	"simdesk/app/query/report"
	"simdesk/app/work/batch"
	"simdesk/app/work/carriercheck"
	"simdesk/app/work/importer"
	"simdesk/app/work/merge"
	"simdesk/app/work/notify"
	"simdesk/app/work/verify"
	"simdesk/app/work/webhooks"
)

const buyer = "示例园区"

// useWhatIsNew has the product itself fill the tables that the last release did not have.
func useWhatIsNew(w *apptest.World) {
	subscribeShop(w)
	cards := sellToACustomer(w)
	w.Group("9000001", "园区流量池", 10_240, cards...)
	w.GoTo("2026-04-05 20:00")
	for _, iccid := range cards {
		w.Read(iccid, 30)
	}
	_, err := w.Diagnoser.Diagnose(w.Ctx, customer.Everyone, apptest.Staff, cards[0])
	require.NoError(w.T, err)
	_, err = w.Checker.Run(w.Ctx, carriercheck.Request{Actor: apptest.Staff, Account: "mobile", ICCID: cards[0]})
	require.NoError(w.T, err)
	countMargin(w)
	enrolAgent(w)
	for more := true; more; {
		more, err = verify.Step(w.Ctx, w.DB, w.Log)
		require.NoError(w.T, err)
	}
	leaveUnfinished(w, cards[2])
}

func subscribeShop(w *apptest.World) {
	shop := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	w.T.Cleanup(shop.Close)
	// Only the shop is within reach, and not the dump's alert channel.
	w.Webhooks.Channels = &notify.Notifier{DB: w.DB, Box: w.Accounts.Box, Log: w.Log, Reach: notify.Loopback}
	w.Webhooks.Encode = func(string, *find.Operation) ([]byte, error) { return []byte("{}"), nil }
	draft := webhooks.Draft{Name: "商城", URL: shop.URL, Language: "zh", Enabled: true, Types: []oplog.Type{oplog.Ordered}}
	_, _, err := w.Webhooks.Add(w.Ctx, apptest.Staff, draft)
	require.NoError(w.T, err)
}

// sellToACustomer returns two cards in a pool, one that renews itself, and one that waits for first use.
func sellToACustomer(w *apptest.World) (cards []string) {
	w.Sell(apptest.PerCard(apptest.Months("EACH", 1, 100), 900), apptest.FirstUse(apptest.Days("BOXED", 360, 1024), 50, 90))
	id, _ := w.AddPrepaid(buyer, 500_00, 0)
	w.SetPrice(billing.Price{CustomerID: id, PackageCode: "M-1G", PriceFen: new(int64(650))})
	cards = w.AddCards("mobile", 4)
	w.Assign("示例物业", cards...)
	w.Assign(buyer, cards...)

	w.AddPool("PARK-01", cards[:2]...)
	w.CapPool("PARK-01", 80)
	w.OrderForPool("PARK-01", "EACH")
	order := batch.Request{Action: batch.Order, Params: batch.Params{PackageCode: "M-1G"}, ICCIDs: cards[2:3]}
	_, err := w.Batches.Start(w.Ctx, apptest.Staff, staff.Operator, order)
	require.NoError(w.T, err)
	w.Settle()
	w.Do(cards[2], engine.AutoRenew(true))
	w.Order(cards[3], "BOXED")
	return cards
}

func countMargin(w *apptest.World) {
	month := clock.Month(w.Clock.Now(), 0)
	fees := carrieraccount.Fees{FromMonth: month, MonthlyFeeFen: 50, PricePerGBFen: 150}
	require.NoError(w.T, carrieraccount.SetFees(w.Ctx, w.DB, apptest.Staff, "mobile", fees))
	_, err := report.OpenMargin(w.Ctx, w.DB, month)
	require.NoError(w.T, err)
	w.Settle()
}

func enrolAgent(w *apptest.World) {
	proof := staff.Proof{Name: "agent", Password: "a password for tests", From: netip.MustParseAddr("127.0.0.1")}
	_, err := staff.AddAgent(w.Ctx, w.DB, apptest.Staff, proof.Name, staff.Support, proof.Password, buyer)
	require.NoError(w.T, err)
	signIn, err := staff.SignIn(w.Ctx, w.DB, proof.Name, proof.Password, proof.From)
	require.NoError(w.T, err)

	factors := staff.SecondFactors{DB: w.DB, Box: w.Accounts.Box}
	require.NoError(w.T, factors.AllowEnrolment(w.Ctx, signIn, proof))
	key, err := factors.Offer(w.Ctx, signIn)
	require.NoError(w.T, err)
	code, err := totp.GenerateCode(key.Secret(), time.Now())
	require.NoError(w.T, err)
	_, err = factors.Enrol(w.Ctx, signIn, code)
	require.NoError(w.T, err)
}

// leaveUnfinished comes last, since the next turn of the workers would clear its rows away.
func leaveUnfinished(w *apptest.World, iccid string) {
	w.OrderForAll([]string{iccid}, "ADD-1G")
	w.DB.Health.CountError(health.Job, errors.New("a failure"))
	require.NoError(w.T, w.DB.Health.SaveErrors(w.Ctx, w.DB, w.Clock.Now()))

	inGBK := strings.NewReader("iccid,customer\n89860400000000000901,\xce\xef\xc1\xaa\n")
	file := sheet.File{ReaderAt: inGBK, Size: inGBK.Size(), Encoding: sheet.UTF8}
	_, err := w.Imports.Keep(w.Ctx, importer.Upload{Kind: importer.Cards, Name: "供应商.csv", File: file, Account: "mobile"})
	require.NoError(w.T, err)

	_, err = merge.Start(w.Ctx, w.DB, apptest.Staff, w.Customer("示例物业").ID, buyer)
	require.NoError(w.T, err)
}
