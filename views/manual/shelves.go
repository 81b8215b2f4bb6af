package manual

import "simdesk/views/i18n"

// shelf is the pages for one kind of reader, in the order in which to read them.
type shelf struct {
	titleKey string
	names    []string
}

// staffShelves is the index. It has every guide, and takes their titles from the pages.
var staffShelves = []shelf{
	{"manual.for_support", []string{"support", "lists", "renewals", "first-use", "pools", "card-life", "batches"}},
	{"manual.for_business", []string{"packages", "customers", "money", "reports", "month-end", "agents"}},
	{"manual.for_operators", []string{"operating", "accounts", "commissioning", "polling", "brake", "groups", "alerts", "importing"}},
	{"manual.for_admins", []string{"moving-in", "access", "second-factor", "sandbox"}},
	{"manual.reference", []string{"rules", "carriers", "shop", "api", "events", "deployment", "configuration", "verify", "performance", "CHANGELOG"}},
}

// agentPages are all that an agent may read. The others speak of costs and carrier accounts.
var agentPages = []string{"agents", "second-factor"}

var agentShelves = []shelf{{"manual.for_agents", agentPages}}

func (e *Edition) pagesOn(s shelf, language i18n.Language) (pages []*Page) {
	for _, name := range s.names {
		if page := e.Page(name, language); page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}
