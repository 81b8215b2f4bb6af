package demo

import (
	"context"
	"slices"
	"time"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/catalog"
	"simdesk/app/engine"
)

const (
	poolNo      = "PARK-01"
	poolPackage = "POOL-2G"
)

// An industrial park's cards share a pool. Its camera has run into the card limit, and a few cards have joined lately.
var (
	poolMember = &story{per400: 9, usedMB: 900}
	poolCamera = &story{usedMB: 4 * gb}
	poolJoiner = &story{per400: 2, arrives: simulator.Edit{Inactive: new(true)}}
)

// poolEvents are the pool's story.
func (h *history) poolEvents() []event {
	return []event{{h.daysAgo(storyDelivery, deliveryTime+time.Minute), h.openPool}, {h.daysAgo(4, deskTime), h.enlargePool}}
}

func (h *history) iccidsWith(told ...*story) (iccids []string) {
	for _, c := range h.cards {
		if slices.Contains(told, c.story) {
			iccids = append(iccids, c.ICCID)
		}
	}
	return iccids
}

func (h *history) openPool(ctx context.Context) error {
	members := h.iccidsWith(poolMember, poolCamera)
	if len(members) == 0 {
		return nil
	}
	offer := sold(poolPackage, "流量池 30 天 每卡 2GB", 2*gb, 900, days(30), func(d *catalog.Draft) { d.PerCard = true })
	if _, err := catalog.Add(ctx, h.DB, admin, offer); err != nil {
		return err
	}
	details := engine.PoolDetails{Customer: new("示例智慧园区"), CardLimitMB: new(2.5 * gb)}
	if _, err := h.Engine.AddPool(ctx, operator, engine.PoolDraft{PoolNo: poolNo, PoolDetails: details, ICCIDs: members}); err != nil {
		return err
	}
	for range 2 {
		if _, err := h.Engine.Order(ctx, support, engine.OrderRequest{Target: engine.Target{PoolNo: poolNo}, PackageCode: poolPackage}); err != nil {
			return err
		}
	}
	return nil
}

func (h *history) enlargePool(ctx context.Context) error {
	joiners := h.iccidsWith(poolJoiner)
	if len(joiners) == 0 {
		return nil
	}
	for _, iccid := range joiners {
		if _, err := h.carriers.Set(ctx, iccid, simulator.Edit{Inactive: new(false), BytesPerHour: new(paceOf(40, 24))}); err != nil {
			return err
		}
	}
	return h.Engine.JoinPool(ctx, support, poolNo, joiners...)
}

// settlePools does the job that has members follow their pools.
func (h *history) settlePools(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more, err = h.Engine.SettleMembers(ctx)
	}
	return err
}
