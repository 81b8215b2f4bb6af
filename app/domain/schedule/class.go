package schedule

import (
	"cmp"
	"slices"
)

// Class ranks calls when an account's budget is short. Its number is stored, and says nothing of its rank.
type Class int16

// The classes. Commands are split by cause, since observing and the brake hold back only some.
const (
	ResumeByHand Class = iota + 1
	ResumeAutomatic
	// OneCard is a check or a command that a person asked for on one card.
	OneCard
	StopByHand
	// StopAgain is for a card with a manual hold that was found running.
	StopAgain
	StopForQuota
	StopForNoPackage
	// Urgent is a card about to run out, or one whose figures are in doubt.
	Urgent
	Batch
	// Fresh is the first reading of one of many new cards, a package that just started, or a command to follow up.
	Fresh
	Routine
	// Awaited is a check that an order, or somebody who added a few cards, is waiting for.
	Awaited
	// Search is a reading of a card whose group has used more than its cards' pace explains.
	Search
	// The next five are those of work on a whole account.
	GroupWatch
	DayEndSweep
	ClosingInBatches
	GroupListing
	ClosingByCard
	// AtRisk is a reading of a slow card that could run out before the daily sweep next sees it.
	AtRisk
	// ActivateInBulk is an activation that nobody is waiting for on one card. A mass of them must not hold up stops or paid resumes.
	ActivateInBulk
)

// Classes lists them all, best first.
var Classes = []Class{
	ResumeAutomatic, OneCard, ResumeByHand, StopByHand, StopAgain, StopForQuota, StopForNoPackage,
	Urgent, Awaited, ActivateInBulk, Batch, DayEndSweep, GroupWatch, Search, ClosingInBatches, GroupListing, AtRisk, Fresh, Routine, ClosingByCard,
}

// TurnOfTheLast gives every so-manyth call to routine checks, so that nothing starves them.
const TurnOfTheLast = 8

// FewCards is the most cards that somebody is taken to be waiting for. Work on more at once is bulk work.
const FewCards = 20

// Compare is negative when c is the better class.
func (c Class) Compare(other Class) int {
	return cmp.Compare(slices.Index(Classes, c), slices.Index(Classes, other))
}

// Express reports whether somebody is kept waiting by each moment that a call of the class takes.
func (c Class) Express() bool { return c == ResumeAutomatic || c == OneCard }

// Automatic reports whether the class is of commands that nobody asked for, which an observing account holds back.
func (c Class) Automatic() bool {
	return c == ResumeAutomatic || c == ActivateInBulk || c == StopAgain || c == StopForQuota || c == StopForNoPackage
}

// ClassesOf lists the classes in which calls of a kind can stand, best first.
func ClassesOf(kind Kind) []Class {
	switch kind {
	case Command:
		return []Class{ResumeAutomatic, OneCard, ResumeByHand, StopByHand, StopAgain, StopForQuota, StopForNoPackage, ActivateInBulk}
	case Usage:
		return []Class{OneCard, Urgent, Awaited, Batch, Search, AtRisk, Fresh, Routine}
	default:
		return []Class{OneCard, Urgent, Awaited, Batch, Fresh, Routine}
	}
}
