package batch

import (
	"cmp"
	"math"
	"slices"

	"simdesk/app/domain/catalog"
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
		sales[i].TotalFen += bought.Terms.PriceFen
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

// shownSales is what a renewal would buy, and for how much.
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
	return shown.Values{
		shown.List("renewed_packages", "", packages), shown.Number("renewed_terms", newestTerms),
		shown.Money("batch_total", total).Allowing(total/100, total/100),
	}
}
