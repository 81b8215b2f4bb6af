package oplog

// CycleSettled is a closing figure that charged or credited a card. CounterBytes is the figure, for the cycle's last second at ReadAt.
var CycleSettled = define("cycle_settled")
