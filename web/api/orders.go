package api

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/fleet"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
)

func (s *server) ListOrders(c echo.Context, _ ListOrdersParams) error {
	return withPage(c, find.ParseOrderFilter, func(filter find.OrderFilter, request store.PageRequest) error {
		page, err := find.Orders(ctxOf(c), s.DB, scopeOf(c), filter, request)
		if err != nil {
			return err
		}
		orders, err := s.ordersOf(c, page.Items...)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, OrderList{Items: orders, Next: orNull(page.Next)})
	})
}

func (s *server) CreateOrder(c echo.Context, params CreateOrderParams) error {
	return withBody(c, func(body NewOrder) error {
		order, err := s.Engine(scopeOf(c)).Order(ctxOf(c), actorOf(c), engine.OrderRequest{
			Target:      engine.Target{ICCID: given(body.ICCID), DeviceNo: given(body.DeviceNo), PoolNo: given(body.PoolNo)},
			PackageCode: body.PackageCode, Key: given(params.IdempotencyKey), StartNow: given(body.StartNow), Reason: given(body.Reason),
			PriceFen: body.PriceFen, ExternalNo: given(body.ExternalNo),
			StartOn: given(body.StartOn),
		})
		if err != nil {
			return err
		}
		return s.answerOrder(c, http.StatusCreated, order.OrderNo)
	})
}

func (s *server) GetOrder(c echo.Context, number OrderNo) error {
	return s.answerOrder(c, http.StatusOK, number)
}

func (s *server) answerOrder(c echo.Context, status int, number OrderNo) error {
	order, err := find.OrderNumbered(ctxOf(c), s.DB, scopeOf(c), number)
	if err != nil {
		return err
	}
	shown, err := s.ordersOf(c, order)
	if err != nil {
		return err
	}
	return c.JSON(status, shown[0])
}

// ordersOf reads the queue of each holder with a pending order, for its estimate.
func (s *server) ordersOf(c echo.Context, orders ...*find.Order) ([]Order, error) {
	slots := make(map[int64]map[int64]subscription.Slot)
	for _, order := range orders {
		if u := order.Usage; u.Status == subscription.Pending && slots[u.HolderID] == nil {
			h, err := overview.OfHolder(ctxOf(c), s.DB, scopeOf(c), u.HolderID)
			if errors.Is(err, fleet.ErrNotInScope) {
				continue // It has passed to another customer.
			} else if err != nil {
				return nil, err
			}
			slots[h.ID] = h.Slots
		}
	}
	return each(orders, func(order *find.Order) Order {
		u := usageOf(order.Usage, slots[order.Usage.HolderID])
		return Order{
			OrderNo:                 order.OrderNo,
			Status:                  subscription.OrderCompleted,
			PackageCode:             order.PackageCode,
			ICCID:                   orNull(order.ICCID),
			DeviceNo:                orNull(order.DeviceNo),
			PoolNo:                  orNull(order.PoolNo),
			JoinedCards:             orNull(order.JoinedCards),
			PriceFen:                order.PriceFen,
			Customer:                orNull(order.Customer),
			ExternalNo:              orNull(order.ExternalNo),
			UsageID:                 u.ID,
			UsageStatus:             u.Status,
			Priority:                u.Priority,
			ActivatedAt:             u.ActivatedAt,
			ExpiresAt:               u.ExpiresAt,
			EstimatedActivationTime: u.EstimatedActivationTime,
			StartOn:                 u.StartOn,
			SilentUntil:             u.SilentUntil,
			CreatedBy:               string(order.CreatedBy),
			CreatedAt:               order.CreatedAt,
		}
	}), nil
}

func (s *server) GetUsage(c echo.Context, id ID) error {
	return s.usageAfter(c, id, func(int64) error { return nil })
}

func (s *server) CancelUsage(c echo.Context, id ID) error {
	return s.usageAfter(c, id, func(id int64) error { return s.Engine(scopeOf(c)).Cancel(ctxOf(c), actorOf(c), id) })
}

func (s *server) RetryActivation(c echo.Context, id ID) error {
	return s.usageAfter(c, id, func(id int64) error { return s.Engine(scopeOf(c)).RetryActivation(ctxOf(c), actorOf(c), id) })
}

func (s *server) StartNext(c echo.Context, id ID) error {
	return withBody(c, func(body Reason) error {
		return s.usageAfter(c, id, func(id int64) error { return s.Engine(scopeOf(c)).StartNext(ctxOf(c), actorOf(c), id, body.Reason) })
	})
}

func (s *server) VoidUsage(c echo.Context, id ID) error {
	return withBody(c, func(body Void) error {
		if err := tokenOf(c).Role.CheckRefund(body.RefundFen); err != nil {
			return err
		}
		return s.usageAfter(c, id, func(id int64) error {
			return s.Engine(scopeOf(c)).VoidRefunding(ctxOf(c), actorOf(c), id, body.Reason, body.RefundFen)
		})
	})
}

func (s *server) CorrectUsage(c echo.Context, id ID) error {
	return withBody(c, func(body Correction) error {
		return s.usageAfter(c, id, func(id int64) error {
			return s.Engine(scopeOf(c)).Correct(ctxOf(c), actorOf(c), id, body.UsedMB, body.Reason)
		})
	})
}

// usageAfter changes a package usage, and answers with it.
func (s *server) usageAfter(c echo.Context, id ID, change func(int64) error) error {
	return withID(id, func(id int64) error {
		if err := change(id); err != nil {
			return err
		}
		h, u, err := overview.OfUsage(ctxOf(c), s.DB, scopeOf(c), id)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, usageOf(u, h.Slots))
	})
}

func usagesOf(h *overview.Holder) []PackageUsage {
	return each(h.Packages, func(u *subscription.PackageUsage) PackageUsage { return usageOf(u, h.Slots) })
}

func usageOf(u *subscription.PackageUsage, slots map[int64]subscription.Slot) PackageUsage {
	return PackageUsage{
		ID:                      u.ID,
		PackageCode:             u.Terms.Code,
		PackageName:             u.Terms.Name,
		Priority:                orNull(int64(u.Priority)),
		Status:                  int(u.Status),
		Level:                   PackageUsageLevel(u.Level),
		MasterUsageID:           orNull(u.MasterID),
		ActivatedAt:             timeOrNull(u.ActivatedAt),
		ExpiresAt:               timeOrNull(u.ExpiresAt()),
		EstimatedActivationTime: timeOrNull(slots[u.ID].Start),
		StartOn:                 startOn(u),
		SilentUntil:             silentUntil(u),
		TestUsedMB:              volume.ToMB(u.TestUsedBytes),
		UsedMB:                  volume.ToMB(u.UsedBytes),
		Shares:                  u.Shares,
		RealDataMB:              mb(orNull(u.Terms.AllowanceBytes)),
		VirtualDataMB:           mb(orNull(u.Terms.LimitBytes)),
	}
}
