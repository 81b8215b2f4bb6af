package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/brake"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

// metered is cards on packages of 1,000 MB, with what each has truly used.
type metered struct {
	*apptest.World
	cards []string
	mb    map[string]float64
}

// meteredFleet has n cards read once at each of some figures in turn.
func meteredFleet(t *testing.T, n int, figures ...float64) *metered {
	t.Helper()
	w, first := start(t, "2026-03-10")
	f := &metered{World: w, cards: append([]string{first}, w.AddCards("mobile", n-1)...), mb: map[string]float64{}}
	w.OrderForAll(f.cards, "Q1000")
	w.Settle()
	for i, card := range f.cards {
		f.mb[card] = figures[i%len(figures)]
	}
	f.report(1, f.cards...)
	w.Wait(time.Hour)
	return f
}

// report has the carrier show so many times what some cards have used.
func (f *metered) report(times float64, cards ...string) {
	for _, card := range cards {
		f.Use(card, times*f.mb[card])
	}
}

func (f *metered) chargedMB() float64 {
	return volume.ToMB(f.Number("select sum(used_bytes) from package_usages"))
}

func (f *metered) trueMB() (sum float64) {
	for _, mb := range f.mb {
		sum += mb
	}
	return sum
}

func (f *metered) stopCalls() (n int) {
	for _, card := range f.cards {
		n += f.Simulated(card).StopCalls
	}
	return n
}

func (f *metered) openBrakes() (topics []string) {
	for _, a := range f.Alerts(alert.Brake) {
		if a.ResolvedAt.IsZero() {
			topics = append(topics, a.Topic)
		}
	}
	return topics
}

// inDoubt is a fleet of 20 on which every counter has been read at 1,024 times its 10 MB.
func inDoubt(t *testing.T) *metered {
	t.Helper()
	f := meteredFleet(t, 20, 10)
	f.report(1024, f.cards...)
	f.Wait(time.Hour)
	require.Equal(t, []string{"doubt"}, f.openBrakes())
	return f
}

// mixed is 60% idle cards, with some too small to be suspect and some that a false figure would stop.
var mixed = []float64{0, 0, 0.0625, 0, 0, 0.0625, 0.5, 0, 0, 10, 0, 0, 0.0625, 0, 0, 0.0625, 2, 0, 0, 300}

func TestAWrongUnitOnEveryCardChangesNothingInWhateverOrder(t *testing.T) {
	bySize := func(f *metered) []string {
		return slices.SortedStableFunc(slices.Values(f.cards), func(a, b string) int { return int(1000 * (f.mb[a] - f.mb[b])) })
	}
	for name, c := range map[string]struct {
		cards int
		times float64
		read  func(*metered)
	}{
		"20 by routine":  {20, 1024, func(*metered) {}},
		"500 by routine": {500, 1000, func(*metered) {}},
		"the small ones first, and again": {20, 1024, func(f *metered) {
			small := slices.DeleteFunc(bySize(f), func(card string) bool { return f.mb[card] == 0 || f.mb[card] > 0.1 })
			for _, card := range slices.Concat(small, small, bySize(f)[16:]) {
				f.Check(card, schedule.Usage)
			}
		}},
		"the largest first": {20, 1000, func(f *metered) { f.Check(bySize(f)[19], schedule.Usage) }},
		"at random": {40, 1024, func(f *metered) {
			for _, i := range rand.Perm(len(f.cards))[:15] {
				f.Check(f.cards[i], schedule.Usage)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := meteredFleet(t, c.cards, mixed...)
			paces := f.Number("select max(peak_per_hour) from meters")
			f.report(c.times, f.cards...)
			c.read(f)
			f.Wait(time.Hour)
			f.Wait(time.Hour)

			assert.Zero(t, f.stopCalls())
			assert.InDelta(t, f.trueMB(), f.chargedMB(), 0.001)
			assert.Equal(t, []string{"doubt"}, f.openBrakes())
			assert.EqualValues(t, 1, f.Number("select count(*) from alerts"))
			assert.LessOrEqual(t, f.Number("select max(peak_per_hour) from meters"), paces)
			assert.Zero(t, f.Number("select count(*) from meters where mark_bytes < ? and peak_per_hour > ?", volume.MB/10, 10*volume.MB))
		})
	}
}

func TestSmallLeapsAreCreditedWithoutAnotherReading(t *testing.T) {
	f := meteredFleet(t, 6, 0.0625, 10)
	f.Exec("update accounts set paused = true")
	f.report(1024, f.cards...)
	f.Check(f.cards[0], schedule.Usage)
	require.Equal(t, []float64{64}, f.UsedMB(f.cards[0]))
	f.Check(f.cards[1], schedule.Usage)

	assert.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.InDelta(t, f.trueMB(), f.chargedMB(), 0)
}

func TestAWrongUnitStopsNoCardOfTheSameDeviceAtAnotherCarrier(t *testing.T) {
	f := meteredFleet(t, 5, 10)
	f.AddAccount("unicom", "unicom")
	require.NoError(t, carrieraccount.Enforce(f.Ctx, f.DB, apptest.Staff, "unicom"))
	mobile, unicom := f.AddCard(), f.AddCards("unicom", 1)[0]
	f.AddDevice("D1", mobile, unicom)
	f.Order("D1", "M1000")
	f.Read(mobile, 5)
	f.Misbehave(simulator.Faults{UnitError: true})
	f.Check(mobile, schedule.Usage)
	f.Read(unicom, 7)

	assert.Equal(t, []float64{12}, f.UsedMB(unicom), "the other carrier is still believed")
	assert.Zero(t, f.Simulated(unicom).StopCalls)
}

func TestDoubtEndsByItselfAndATrueOveruseIsThenStopped(t *testing.T) {
	f := inDoubt(t)
	heavy := f.cards[12]
	f.mb[heavy], f.mb[f.cards[13]] = 1200, 30
	f.Wait(24 * time.Hour)
	f.report(1, f.cards...)
	f.Wait(5 * time.Minute)

	assert.InDelta(t, f.trueMB(), f.chargedMB(), 0)
	assert.Empty(t, f.openBrakes())
	assert.Len(t, f.Alerts(alert.Brake), 1)
	assert.Equal(t, 1, f.stopCalls())
	assert.True(t, f.Simulated(heavy).Stopped)
}

func TestDoubtEndsWhenTheCardsThatItWatchedHaveGone(t *testing.T) {
	f := inDoubt(t)
	b, err := brake.Load(f.Ctx, f.DB, f.Card(f.cards[0]).AccountID)
	require.NoError(t, err)
	for _, card := range f.cards {
		watched := slices.ContainsFunc(b.WitnessCheck.Answers, func(a brake.Answer) bool { return a.CardID == f.Card(card).ID })
		f.AtCarrier(card, simulator.Edit{Failing: &watched})
	}
	f.report(1, f.cards...)
	f.Wait(time.Hour)

	assert.Empty(t, f.openBrakes())
}

func TestASmallCounterAfterMonthEndDoesNotEndTheDoubt(t *testing.T) {
	f := inDoubt(t)
	for _, card := range f.cards {
		f.Use(card, 8) // 8 KB, in the wrong unit.
	}
	f.GoTo("2026-04-01 01:00")
	f.Wait(time.Hour)
	require.Equal(t, []string{"doubt"}, f.openBrakes())

	for _, card := range f.cards {
		f.Use(card, 2)
	}
	f.GoTo("2026-04-04 01:00")
	assert.Empty(t, f.openBrakes())
	assert.Equal(t, []float64{2}, f.UsedMB(f.cards[0]))
}

func TestANewCycleIsComparedWithTheLast(t *testing.T) {
	f := meteredFleet(t, 10, 10)
	f.report(0, f.cards...)
	f.GoTo("2026-04-01 01:00")
	f.Read(f.cards[0], 300)
	require.Empty(t, f.Entries(oplog.SetAside), "30 times last month is no leap")

	f.report(1024, f.cards[1:]...)
	f.Wait(time.Hour)
	assert.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.Zero(t, f.stopCalls())
}

func TestAWrongUnitOnACyclesFirstReadingsStopsNobodyAndEndsWhenTheCountersDrop(t *testing.T) {
	f := meteredFleet(t, 8, 30)
	for _, card := range f.cards {
		f.mb[card] = 2
	}
	f.report(1024, f.cards...)
	f.GoTo("2026-04-01 02:00")
	require.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.Zero(t, f.stopCalls())
	assert.Equal(t, 8*30*volume.MB, f.Number("select sum(bytes) from usage_entries"))

	f.Exec("update accounts set paused = true")
	f.report(1, f.cards...)
	f.Wait(5 * time.Minute)
	assert.Empty(t, f.openBrakes())
}

func TestGrowthOnTopOfAnUnvouchedLeapStopsNobody(t *testing.T) {
	f := meteredFleet(t, 6, 0.0625, 10, 10, 10, 10, 10)
	f.Wait(time.Hour)
	f.report(1024, f.cards...)
	added := "89860400000000000007"
	f.Use(added, 51)
	require.Equal(t, added, f.AddCard())
	f.Order(added, "Q1000")
	f.Read(added, 70)
	f.Read(f.cards[0], 64)
	require.Empty(t, f.openBrakes())

	f.Use(added, 1536)
	f.Read(f.cards[0], 1536)
	assert.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.Zero(t, f.stopCalls()+f.Simulated(added).StopCalls)
	assert.InDelta(t, f.trueMB(), f.chargedMB(), 0)
}

func TestAcceptingSomeCardsLeapsDoesNotCoverALaterErrorOnTheOthers(t *testing.T) {
	f := meteredFleet(t, 8, 1)
	for _, card := range f.cards[:4] {
		f.mb[card] = 600
	}
	f.report(1, f.cards...)
	f.Check(f.cards[0], schedule.Usage)
	release(f.World, f.cards[0], brake.InDoubt)
	require.InDelta(t, f.trueMB(), f.chargedMB(), 0)

	f.report(1024, f.cards...)
	f.Check(f.cards[7], schedule.Usage)
	assert.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.Zero(t, f.stopCalls())
}

func TestAcceptedFiguresAreChargedAndALaterErrorIsDoubtedAgain(t *testing.T) {
	f := meteredFleet(t, 30, 1, 1, 1, 1, 1, 0.25)
	f.report(1024, f.cards...)
	f.Wait(time.Hour)
	release(f.World, f.cards[0], brake.InDoubt)

	assert.InDelta(t, 1024*f.trueMB(), f.chargedMB(), 0)
	assert.Equal(t, 25, f.stopCalls())
	assert.Empty(t, f.openBrakes())
	assert.Len(t, f.Entries(oplog.FiguresAccepted), 1)

	f.report(1024*1024, f.cards...)
	f.Wait(time.Hour)
	assert.Equal(t, []string{"doubt"}, f.openBrakes())
	assert.Equal(t, 25, f.stopCalls())
}

func TestAWrongUnitOnAThirdOfTheCardsStopsAtMostTwenty(t *testing.T) {
	for name, hit := range map[string]func(i int) bool{
		"every third":     func(i int) bool { return i%3 == 2 },
		"the first third": func(i int) bool { return i < 200 },
		"the last third":  func(i int) bool { return i >= 400 },
	} {
		t.Run(name, func(t *testing.T) {
			f := meteredFleet(t, 600, 10)
			for i, card := range f.cards {
				f.mb[card]++
				if f.report(1, card); hit(i) {
					f.report(1024, card)
				}
			}
			for range 2 {
				f.Wait(time.Hour)
			}
			assert.LessOrEqual(t, f.stopCalls(), 20)
			assert.Equal(t, []string{"doubt"}, f.openBrakes())

			f.report(1, f.cards...)
			f.Wait(5 * time.Minute)
			assert.Empty(t, f.openBrakes())
			assert.InDelta(t, f.trueMB(), f.chargedMB(), 0)
		})
	}
}

func TestFalseFiguresThatWitnessesLetThroughOneByOneAreCreditedAtTheTwentieth(t *testing.T) {
	f := meteredFleet(t, 60, 10)
	f.report(1024, f.cards[40:]...)
	for _, card := range f.cards[40:] {
		f.Check(card, schedule.Usage)
	}
	f.Wait(5 * time.Minute)

	assert.Equal(t, 19, f.stopCalls())
	assert.Len(t, f.Alerts(alert.Brake), 1)
	assert.Zero(t, stoppedAtCarrier(f.World, f.cards))
	assert.InDelta(t, f.trueMB(), f.chargedMB(), 0)
}

func TestATrueRunawayIsStoppedAtOnce(t *testing.T) {
	for _, runaways := range []int{1, 3} {
		t.Run(fmt.Sprint(runaways), func(t *testing.T) {
			f := meteredFleet(t, 20, 1)
			f.report(2048, f.cards[:runaways]...)
			for _, card := range f.cards[:runaways] {
				f.Check(card, schedule.Usage)
			}

			assert.Equal(t, runaways, stoppedAtCarrier(f.World, f.cards))
			assert.Equal(t, []float64{2048}, f.UsedMB(f.cards[0]))
			assert.Empty(t, f.Alerts(alert.Brake))
		})
	}
}

func TestARunawayIsStoppedWithinAMinuteThoughItsWitnessesFail(t *testing.T) {
	f := meteredFleet(t, 4, 1)
	for _, card := range f.cards[1:] {
		f.AtCarrier(card, simulator.Edit{Failing: new(true)})
	}
	f.Read(f.cards[0], 2048)
	require.Zero(t, f.stopCalls())
	f.Wait(30 * time.Second)
	f.Wait(30 * time.Second)

	assert.True(t, f.Simulated(f.cards[0]).Stopped)
}

func TestALeapThatIsGoneWhenTheCardIsReadAgainIsNeverCharged(t *testing.T) {
	f := meteredFleet(t, 4, 10)
	card := f.Card(f.cards[0])
	_, err := f.Engine.OnCards(f.Ctx, oplog.System, []int64{card.ID}, readingOf(f.World, 10240))
	require.NoError(t, err)
	f.Settle()

	assert.Equal(t, []float64{10}, f.UsedMB(card.ICCID))
	assert.Zero(t, f.Card(card.ICCID).Meter.SetAsideAt)
}

func TestSmallLeapsFarUnderTheLimitsAreCharged(t *testing.T) {
	f := meteredFleet(t, 1000, 2.0/1024)
	f.report(1536, f.cards...)
	f.Wait(time.Hour)

	assert.InDelta(t, 3000, f.chargedMB(), 0)
	assert.Zero(t, f.Number("select count(*) from alerts"))
}

func TestWithNoWitnessALeapIsBelieved(t *testing.T) {
	f := meteredFleet(t, 4, 10, 0.5, 0, 10)
	f.Do(f.cards[3], engine.Retire("sold on"))
	f.Read(f.cards[0], 10240)

	assert.True(t, f.Simulated(f.cards[0]).Stopped)
	assert.Empty(t, f.Entries(oplog.SetAside))
}
