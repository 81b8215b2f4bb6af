package brake

import "slices"

// Window has an element for each of an account's latest readings of some kind: the id of whatever the
// reading struck, or zero. It starts at the oldest id, so a healthy account stores nothing.
type Window []int64

// Add takes in one reading, keeps the latest size of them, and returns how many different ids they struck.
func (w *Window) Add(struckID int64, size int64) (struck int64) {
	if struckID == 0 && len(*w) == 0 {
		return 0
	}
	if slices.Contains(*w, struckID) {
		struckID = 0
	}
	latest := append(*w, struckID)
	for len(latest) > 0 && (latest[0] == 0 || int64(len(latest)) > size) {
		latest = latest[1:]
	}
	*w = latest
	for _, id := range latest {
		if id != 0 {
			struck++
		}
	}
	return struck
}
