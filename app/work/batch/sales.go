package batch

import (
	"cmp"
	"math"
	"slices"

	"simdesk/app/domain/catalog"
	"simdesk/app/engine"
	"simdesk/app/platform/shown"
)

// Sale is what a batch would order of one package.
type Sale struct {
	Terms    *catalog.Terms
	Orders   int64
	TotalFen int64
}

// Sales has the packages that would be ordered, by code. If the trial is of a sample, its figures are scaled up to the whole.
func (p *Preview) Sales() (sales []Sale) {
	for _, bought := range p.Outcome.Packages {
		if !bought.Ordered {
			continue
		}
		i, found := slices.BinarySearchFunc(sales, bought.Terms.Code, func(s Sale, code string) int { return cmp.Compare(s.Terms.Code, code) })
		if !found {
			sales = slices.Insert(sales, i, Sale{Terms: bought.Terms})
		}
		sales[i].Orders++
		sales[i].TotalFen += bought.PriceFen
	}
	for i, sale := range sales {
		sales[i].Orders = p.scaled(sale.Orders)
		sales[i].TotalFen = p.scaled(sale.TotalFen)
	}
	return sales
}

func (p *Preview) scaled(n int64) int64 {
	if p.Tried == p.N {
		return n
	}
	return int64(math.Round(float64(n) * float64(p.N) / float64(p.Tried)))
}

// TotalFen is the price of all the Sales.
func (p *Preview) TotalFen() (total int64) {
	for _, sale := range p.Sales() {
		total += sale.TotalFen
	}
	return total
}

// shownSales is what the batch would buy, and for how much.
func (p *Preview) shownSales() shown.Values {
	var (
		packages    []string
		newestTerms int64
	)
	for _, sale := range p.Sales() {
		packages = append(packages, sale.Terms.Name)
		newestTerms = max(newestTerms, sale.Terms.ID)
	}
	total := p.TotalFen()
	values := shown.Values{shown.Money("batch_total", total).Allowing(total/100, total/100)}
	if p.Action == Renew { // An order's one package is shown whole.
		values = append(values, shown.List("renewed_packages", "", packages), shown.Number("renewed_terms", newestTerms))
	}
	return values
}

// addBalances takes in what one more part of a trial does to customers' money. That part began where the others left off.
func (t *Trial) addBalances(part []engine.BalanceOutcome) {
	if t.balanceAt == nil {
		t.balanceAt = make(map[int64]int)
	}
	for _, later := range part {
		i, known := t.balanceAt[later.CustomerID]
		if !known {
			t.balanceAt[later.CustomerID] = len(t.Outcome.Balances)
			t.Outcome.Balances = append(t.Outcome.Balances, later)
			continue
		}
		earlier := t.Outcome.Balances[i]
		later.ChargedFen += earlier.ChargedFen
		later.RefundedFen += earlier.RefundedFen
		later.Refunded = later.Refunded || earlier.Refunded
		t.Outcome.Balances[i] = later
	}
}
