package capture

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// wpcap holds the functions of Npcap's library that a capture needs. gopacket's
// own binding loads the library as the program starts, and panics if it lacks
// any of some forty functions.
type wpcap struct {
	findAllDevs, freeAllDevs, create, activate, close, getErr, datalink uintptr
	setSnaplen, setBufferSize, setTimeout, setPromisc                   uintptr
	compile, setFilter, freeCode, nextEx, stats                         uintptr
}

// The structures of pcap.h, in which a long has 32 bits.
type (
	pcapDevice struct {
		next              *pcapDevice
		name, description *byte
		addresses         *pcapAddress
	}
	pcapAddress struct {
		next    *pcapAddress
		address *windows.RawSockaddrAny
	}
	pcapPacket struct{ seconds, microseconds, captured, length uint32 }
	pcapFilter struct {
		length       uint32
		instructions uintptr
	}
	pcapStats struct {
		received, dropped uint32
		_                 [4]uint32
	}
	pcapErrorText [256]byte
)

func loadWpcap() (*wpcap, error) {
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return nil, err
	}
	// The flag lets the library find Packet.dll beside it. WinPcap's is in the system folder itself.
	library, err := windows.LoadLibraryEx(filepath.Join(system, "Npcap", "wpcap.dll"), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	if err != nil {
		library, err = windows.LoadLibraryEx(filepath.Join(system, "wpcap.dll"), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	}
	if err != nil {
		return nil, errors.New("wpcap.dll cannot be loaded")
	}
	w := new(wpcap)
	for name, function := range map[string]*uintptr{
		"findalldevs": &w.findAllDevs, "freealldevs": &w.freeAllDevs, "create": &w.create, "activate": &w.activate,
		"close": &w.close, "geterr": &w.getErr, "datalink": &w.datalink,
		"set_snaplen": &w.setSnaplen, "set_buffer_size": &w.setBufferSize, "set_timeout": &w.setTimeout, "set_promisc": &w.setPromisc,
		"compile": &w.compile, "setfilter": &w.setFilter, "freecode": &w.freeCode, "next_ex": &w.nextEx, "stats": &w.stats,
	} {
		if *function, err = windows.GetProcAddress(library, "pcap_"+name); err != nil {
			return nil, fmt.Errorf("wpcap.dll lacks pcap_%s", name)
		}
	}
	return w, nil
}

// call keeps what its arguments point to in place until the function returns.
//
//go:uintptrescapes
func call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(function, args...)
	return result
}

// failed reads a result of type int, which is negative for an error.
func failed(result uintptr) bool { return int32(result) < 0 }

func (t *pcapErrorText) err() error { return errors.New(windows.ByteSliceToString(t[:])) }

func (w *wpcap) lastError(handle uintptr) error {
	text := call(w.getErr, handle)
	return errors.New(windows.BytePtrToString(*(**byte)(unsafe.Pointer(&text))))
}

// A device is an interface as Npcap names it.
type device struct {
	name      string
	addresses []net.IP
}

func (w *wpcap) devices() (found []device, err error) {
	var (
		first *pcapDevice
		text  pcapErrorText
	)
	if failed(call(w.findAllDevs, uintptr(unsafe.Pointer(&first)), uintptr(unsafe.Pointer(&text)))) {
		return nil, text.err()
	}
	for listed := first; listed != nil; listed = listed.next {
		d := device{name: windows.BytePtrToString(listed.name)}
		for a := listed.addresses; a != nil; a = a.next {
			if a.address == nil {
				continue
			}
			switch address, _ := a.address.Sockaddr(); address := address.(type) {
			case *windows.SockaddrInet4:
				d.addresses = append(d.addresses, address.Addr[:])
			case *windows.SockaddrInet6:
				d.addresses = append(d.addresses, address.Addr[:])
			}
		}
		found = append(found, d)
	}
	call(w.freeAllDevs, uintptr(unsafe.Pointer(first)))
	return found, nil
}

// open starts a capture. Neither text may hold a NUL.
func (w *wpcap) open(device, filter string, promiscuous bool) (handle uintptr, err error) {
	var text pcapErrorText
	if handle = call(w.create, uintptr(unsafe.Pointer(cText(device))), uintptr(unsafe.Pointer(&text))); handle == 0 {
		return 0, text.err()
	}
	// These fail only on a handle that is already active.
	call(w.setSnaplen, handle, maxLivePacket)
	call(w.setBufferSize, handle, npcapBufferSize)
	call(w.setTimeout, handle, uintptr(IdleInterval.Milliseconds()))
	if promiscuous {
		call(w.setPromisc, handle, 1)
	}
	if failed(call(w.activate, handle)) || !w.applyFilter(handle, filter) {
		defer call(w.close, handle)
		return 0, w.lastError(handle)
	}
	return handle, nil
}

func (w *wpcap) applyFilter(handle uintptr, expression string) bool {
	const optimise, unknownNetmask = 1, 0xffffffff
	var filter pcapFilter
	if failed(call(w.compile, handle, uintptr(unsafe.Pointer(&filter)), uintptr(unsafe.Pointer(cText(expression))), optimise, unknownNetmask)) {
		return false
	}
	result := call(w.setFilter, handle, uintptr(unsafe.Pointer(&filter)))
	call(w.freeCode, uintptr(unsafe.Pointer(&filter)))
	return !failed(result)
}

func cText(text string) *byte { return &[]byte(text + "\x00")[0] }
