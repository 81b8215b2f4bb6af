package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/carrieraccount"
	records "simdesk/app/domain/customer"
	"simdesk/app/platform/clock"
)

// The customers with a story about money.
const (
	// bulkBuyer has a price of its own, and is not offered the unlimited package.
	bulkBuyer = "示例共享单车"
	// prepayer has switched to paying in advance, and lowOnMoney has spent most of what it paid.
	prepayer   = "示例充电桩运营"
	lowOnMoney = "Example Signage Ltd"
)

// money is the carriers' fees, a customer's own price, and what the customers pay.
func (h *history) money() []event {
	return []event{
		{h.daysAgo(historyDays, 9*time.Hour+10*time.Minute), h.agreeTerms},
		{h.daysAgo(storyDelivery-3, deskTime), h.collectDebts},
		{h.daysAgo(1, deskTime+5*time.Minute), func(ctx context.Context) error { return h.switchToPrepaid(ctx, prepayer, 20_000_00) }},
		{h.daysAgo(1, deskTime+10*time.Minute), func(ctx context.Context) error { return h.switchToPrepaid(ctx, lowOnMoney, 5_000_00) }},
		{h.daysAgo(1, deskTime+time.Hour), h.sellModems},
	}
}

func (h *history) agreeTerms(ctx context.Context) error {
	for i, a := range h.accounts {
		fees := carrieraccount.Fees{FromMonth: clock.Month(h.clock.Now(), 0), MonthlyFeeFen: 50 + 10*int64(i), PricePerGBFen: 150 + 30*int64(i)}
		if err := carrieraccount.SetFees(ctx, h.DB, admin, a.Code, fees); err != nil {
			return err
		}
	}
	id, err := h.customerID(ctx, bulkBuyer)
	if err != nil {
		return err
	}
	if err := billing.SetPrice(ctx, h.DB, admin, billing.Price{CustomerID: id, PackageCode: month30MB, PriceFen: new(int64(150))}); err != nil {
		return err
	}
	return billing.SetPrice(ctx, h.DB, admin, billing.Price{CustomerID: id, PackageCode: unlimited, Withheld: true})
}

// customerID creates a customer that a small demo has given no card.
func (h *history) customerID(ctx context.Context, name string) (id int64, err error) {
	err = h.DB.Tx(ctx, func(tx bun.Tx) error {
		named, err := records.Ensure(ctx, tx, operator, h.clock.Now(), name)
		id = named[name].ID
		return err
	})
	return id, err
}

// collectDebts has every customer pay what it owes so far.
func (h *history) collectDebts(ctx context.Context) error {
	var debtors []*billing.Wallet
	if err := h.DB.NewSelect().Model(&debtors).Where("balance_fen < 0").Order("id").Scan(ctx); err != nil {
		return fmt.Errorf("list the customers who owe money: %w", err)
	}
	for _, w := range debtors {
		if err := h.pay(ctx, w.CustomerID, -w.BalanceFen, "银行转账，结清前期货款"); err != nil {
			return err
		}
	}
	return nil
}

// switchToPrepaid has a customer pay its debt, and so much in advance.
func (h *history) switchToPrepaid(ctx context.Context, name string, advanceFen int64) error {
	id, err := h.customerID(ctx, name)
	if err != nil {
		return err
	}
	var balance int64
	if err := h.DB.NewRaw("update customers set prepaid = true where id = ? returning balance_fen", id).Scan(ctx, &balance); err != nil {
		return fmt.Errorf("make %s prepaid: %w", name, err)
	}
	return h.pay(ctx, id, advanceFen-balance, "银行转账，结清货款并转为预付费")
}

func (h *history) sellModems(ctx context.Context) error {
	id, err := h.customerID(ctx, lowOnMoney)
	if err != nil {
		return err
	}
	return h.pay(ctx, id, -4_200_00, "采购 4G 模组 60 个，从余额扣款")
}

func (h *history) pay(ctx context.Context, customerID, fen int64, reason string) error {
	key := "demo-" + h.clock.Now().Format(time.DateTime)
	_, err := h.Engine.Pay(ctx, admin, billing.PaymentRequest{CustomerID: customerID, AmountFen: fen, Reason: reason, Key: key})
	return err
}
