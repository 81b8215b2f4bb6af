package ui

import "simdesk/app/query/find"

// AtLeast shows the length of a list, with a plus if counting stopped early.
func AtLeast(count find.Count) string {
	if count.More {
		return Number(count.N) + "+"
	}
	return Number(count.N)
}
