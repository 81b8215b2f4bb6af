package desk

import (
	"context"
	"slices"
	"strings"

	"simdesk/views/ui"
)

// Prompt is a page that says what an action will do, and asks for what it
// needs. Its name is the last part of its address.
type Prompt string

// The prompts for a card, a device and a bought package.
const (
	Stop         Prompt = "stop"
	Resume       Prompt = "resume"
	Exempt       Prompt = "exempt"
	EndExemption Prompt = "end-exemption"
	Adopt        Prompt = "adopt"
	Edit         Prompt = "edit"
	Join         Prompt = "join"
	Leave        Prompt = "leave"
	Move         Prompt = "move"
	Replace      Prompt = "replace"
	Retire       Prompt = "retire"
	Unretire     Prompt = "unretire"
	AddCards     Prompt = "add-cards"
	Cancel       Prompt = "cancel"
	Void         Prompt = "void"
	StartNext    Prompt = "start-next"
	Start        Prompt = "start"
	Correct      Prompt = "correct"

	ConfirmCancellation Prompt = "confirm-cancellation"
)

var (
	// cutsOff are the prompts that can take a customer's service or package away.
	cutsOff = []Prompt{Stop, EndExemption, Leave, LeavePool, Replace, Retire, Cancel, Void, StartNext}
	// irreversible are those whose action no other undoes.
	irreversible = []Prompt{Replace, ConfirmCancellation, Cancel, Void, StartNext, Start}
	// takesInput are those whose outcome depends on what is typed.
	takesInput = []Prompt{Exempt, Join, Move, Replace, AddCards, Correct, AddMembers, CardLimit, JoinPool}
	// needsReason are those whose action is logged with a reason.
	needsReason = []Prompt{Stop, Resume, Exempt, Replace, Retire, Unretire, ConfirmCancellation, Void, StartNext, Start, Correct}
)

func (p Prompt) word(ctx context.Context, part string) string {
	return ui.T(ctx, "prompt."+strings.ReplaceAll(string(p), "-", "_")+"."+part)
}

func (p Prompt) in(set []Prompt) bool { return slices.Contains(set, p) }
