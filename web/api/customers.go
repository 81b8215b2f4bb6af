package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/customer"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/optional"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/merge"
)

func (s *server) ListCustomers(c echo.Context, _ ListCustomersParams) error {
	return withPage(c, find.ParseCustomerFilter, func(filter find.CustomerFilter, request store.PageRequest) error {
		page, err := find.Customers(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, customerOf)
	})
}

func (s *server) CreateCustomer(c echo.Context) error {
	return withBody(c, func(body NewCustomer) error {
		added, err := customer.Add(ctxOf(c), s.DB, actorOf(c), customer.Draft{Name: body.Name, Prepaid: given(body.Prepaid), CreditLimitFen: body.CreditLimitFen})
		if err != nil {
			return err
		}
		return s.answerCustomer(c, http.StatusCreated, added.ID)
	})
}

func (s *server) GetCustomer(c echo.Context, text ID) error {
	return withID(text, func(id int64) error { return s.answerCustomer(c, http.StatusOK, id) })
}

func (s *server) EditCustomer(c echo.Context, text ID) error {
	return withID(text, func(id int64) error {
		return withBody(c, func(body CustomerEdit) error {
			if given(body.ClearCreditLimit) && body.CreditLimitFen != nil {
				return fault.Invalid("clear_credit_limit", "error.limit_set_and_cleared")
			}
			err := s.Engine(scopeOf(c)).ReviseCustomer(ctxOf(c), actorOf(c), id, func(d *customer.Draft) {
				optional.SetIfGiven(&d.Name, body.Name)
				optional.SetIfGiven(&d.Prepaid, body.Prepaid)
				if body.CreditLimitFen != nil || given(body.ClearCreditLimit) {
					d.CreditLimitFen = body.CreditLimitFen
				}
			})
			if err != nil {
				return err
			}
			return s.answerCustomer(c, http.StatusOK, id)
		})
	})
}

func (s *server) MergeCustomer(c echo.Context, text ID) error {
	return withID(text, func(id int64) error {
		return withBody(c, func(body CustomerMerge) error {
			m, err := merge.Start(ctxOf(c), s.DB, actorOf(c), id, body.Into)
			if err != nil {
				return err
			}
			return s.answerCustomer(c, http.StatusOK, m.Into.ID)
		})
	})
}

func (s *server) answerCustomer(c echo.Context, status int, id int64) error {
	found, err := find.CustomerByID(ctxOf(c), s.DB, scopeOf(c), id)
	if err != nil {
		return err
	}
	return c.JSON(status, customerOf(found))
}

func customerOf(c *find.Customer) Customer {
	return Customer{
		ID: c.ID, Name: c.Name, Aliases: append([]string{}, c.Aliases...), Prepaid: c.Prepaid,
		CreditLimitFen: c.CreditLimit(), BalanceFen: c.BalanceFen, Merging: c.Merging, CreatedAt: c.CreatedAt,
	}
}
