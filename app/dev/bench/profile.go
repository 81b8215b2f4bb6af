package bench

import (
	"fmt"
	"strconv"

	"simdesk/app/platform/volume"
)

const (
	// limitBytes is the limit of every package.
	limitBytes = 1024 * volume.MB
	// readingBytes is how far the counter of a card that uses data daily has risen when it is next read.
	readingBytes = 512 << 10
)

// profile is the month so far of every card whose id ends in the same two digits.
type profile struct {
	Digits int64 `json:"digits"`
	Used   int64 `json:"used"`
	// Daily is set on the 40% that use data every day. The others' counters stay unchanged.
	Daily bool `json:"daily"`
	// A Spent card is stopped at its limit, and a Low one crosses it with its next reading.
	Spent bool `json:"spent"`
	Low   bool `json:"low"`
}

// profileOf describes a card, in a fleet of which up to 10 percent are stopped. Ids that end in 1 are in devices of four.
func profileOf(cardID, stoppedPercent int64) profile {
	p := profile{Digits: cardID % 100}
	tens := p.Digits / 10
	switch units := p.Digits % 10; {
	case units == 4 && tens == 0:
		p.Used = limitBytes - readingBytes/2
		p.Daily = true
		p.Low = true
	case units == 2, units == 4, units == 6, (units == 1 || units == 8) && tens%2 == 0:
		p.Used = 30 * volume.MB
		p.Daily = true
	case units == 3 && tens < stoppedPercent:
		p.Used = limitBytes
		p.Spent = true
	case units == 3, units == 5, units == 7:
		p.Used = 2 * volume.MB
	}
	return p
}

func usesDataDaily(cardID int64) bool { return profileOf(cardID, 0).Daily }

const iccidPrefix = "898604"

func iccidOf(cardID int64) string { return fmt.Sprintf("%s%014d", iccidPrefix, cardID) }

func cardOf(iccid string) int64 {
	id, _ := strconv.ParseInt(iccid[len(iccidPrefix):], 10, 64) // It is one of iccidOf's.
	return id
}

// sample picks count of the numbers from 1 to total: evenly spread, ending in every two digits
// equally often, and all different from those of any other turn below total / count.
func sample(total, count, turn int64) []int64 {
	every := total / count
	// The starts of this many stretches in a row end in different digits.
	round := int64(1)
	for round*every%100 != 0 {
		round++
	}
	picked := make([]int64, count)
	for n := range count {
		picked[n] = 1 + n*every + (n/round+turn)%every
	}
	return picked
}
