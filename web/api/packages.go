package api

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/catalog"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

func (s *server) ListPackages(c echo.Context, _ ListPackagesParams) error {
	return withPage(c, only(), func(_ url.Values, request store.PageRequest) error {
		page, err := catalog.List(ctxOf(c), s.DB, request)
		if err != nil {
			return err
		}
		page.Items, err = billing.AsSeenBy(ctxOf(c), s.DB, scopeOf(c), page.Items...)
		return answerPage(c, page, err, packageOf)
	})
}

func (s *server) CreatePackage(c echo.Context) error {
	return withBody(c, func(body NewPackage) error {
		added, err := catalog.Add(ctxOf(c), s.DB, actorOf(c), catalog.Draft{
			Code:             body.Code,
			Name:             body.Name,
			Type:             catalog.Type(body.PackageType),
			Calendar:         catalog.Calendar(given(body.CalendarType)),
			Months:           body.DurationMonths,
			Days:             body.DurationDays,
			Reset:            catalog.Reset(given(body.DataResetCycle)),
			AllowanceMB:      body.RealDataMB,
			LimitMB:          body.VirtualDataMB,
			Unlimited:        given(body.Unlimited),
			RequiresRealName: given(body.RequiresRealName),
			PriceFen:         given(body.PriceFen),
			StartOnFirstUse:  given(body.StartOnFirstUse),
			TestDataMB:       body.TestDataMB,
			StartWithinDays:  body.StartWithinDays,
			EndsWith:         catalog.Ending(given(body.EndsWith)),
			PerCard:          given(body.PerCard),
		})
		if err != nil {
			return err
		}
		return c.JSON(http.StatusCreated, packageOf(added))
	})
}

func (s *server) GetPackage(c echo.Context, code Code) error {
	found, err := billing.FindAsSeenBy(ctxOf(c), s.DB, scopeOf(c), code)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, packageOf(found))
}

func packageOf(p *catalog.Package) Package {
	t := p.Terms
	shown := Package{
		Code:             t.Code,
		Name:             t.Name,
		PackageType:      PackageType(t.Type),
		CalendarType:     orNull(string(t.Calendar)),
		DataResetCycle:   ResetCycle(t.Reset),
		RealDataMB:       mb(orNull(t.AllowanceBytes)),
		VirtualDataMB:    mb(orNull(t.LimitBytes)),
		Unlimited:        t.Unlimited(),
		RequiresRealName: t.RequiresRealName,
		PriceFen:         t.PriceFen,
		StartOnFirstUse:  t.StartOnFirstUse,
		TestDataMB:       volume.ToMB(t.TestDataBytes),
		StartWithinDays:  orNull(int64(t.StartWithinDays)),
		EndsWith:         orNull(string(t.EndsWith())),
		PerCard:          t.PerCard,
		OnSale:           p.OnSale(),
	}
	if t.Calendar == catalog.NaturalMonth {
		shown.DurationMonths = new(int64(t.Duration))
	} else {
		shown.DurationDays = orNull(int64(t.Duration))
	}
	return shown
}
