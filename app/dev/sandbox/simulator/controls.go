package simulator

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// Controls returns the JSON API that steers the simulator, under /control/.
// It asks for no credentials, so it belongs on loopback.
func (s *Simulator) Controls() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /control/cards/{iccid}", control(func(r *http.Request) (Card, error) {
		return s.Card(r.Context(), r.PathValue("iccid"))
	}))
	mux.Handle("PUT /control/cards/{iccid}", control(s.putCard))
	mux.Handle("PUT /control/groups/{id}", control(s.putGroup))
	mux.Handle("GET /control/faults/{protocol}", control(s.getFaults))
	mux.Handle("PUT /control/faults/{protocol}", control(s.putFaults))
	mux.Handle("GET /control/peaks", control(s.getPeaks))
	mux.Handle("DELETE /control/peaks", control(func(r *http.Request) (map[string]map[Kind]Peak, error) {
		s.ResetPeaks()
		return s.getPeaks(r)
	}))
	return mux
}

func (s *Simulator) putCard(r *http.Request) (Card, error) {
	edit, err := decode[Edit](r)
	if err != nil {
		return Card{}, err
	}
	return s.Set(r.Context(), r.PathValue("iccid"), edit)
}

func (s *Simulator) putGroup(r *http.Request) (Group, error) {
	group, err := decode[Group](r)
	if err != nil {
		return Group{}, err
	}
	group.ID = r.PathValue("id")
	if err := s.SetGroup(r.Context(), group); err != nil {
		return Group{}, err
	}
	group, _, err = s.group(r.Context(), group.ID)
	return group, err
}

func (s *Simulator) getFaults(r *http.Request) (Faults, error) {
	return s.Faults(r.Context(), r.PathValue("protocol"))
}

func (s *Simulator) putFaults(r *http.Request) (Faults, error) {
	faults, err := decode[Faults](r)
	if err != nil {
		return Faults{}, err
	}
	if err := s.SetFaults(r.Context(), r.PathValue("protocol"), faults); err != nil {
		return Faults{}, err
	}
	return s.getFaults(r)
}

func (s *Simulator) getPeaks(*http.Request) (map[string]map[Kind]Peak, error) {
	peaks := map[string]map[Kind]Peak{}
	for _, protocol := range Protocols() {
		peaks[protocol] = s.Peaks(protocol)
	}
	return peaks, nil
}

func decode[T any](r *http.Request) (T, error) {
	var value T
	decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequestBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("%w body: %w", ErrInvalid, err)
	}
	return value, nil
}

func control[T any](answer func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		var out reply
		switch {
		case errors.Is(err, ErrInvalid):
			out, err = jsonReply(http.StatusBadRequest, object{"message": err.Error()})
		case err == nil:
			out, err = jsonReply(http.StatusOK, value)
		}
		if err != nil {
			out = plainReply(http.StatusInternalServerError)
		}
		out.write(w)
	}
}
