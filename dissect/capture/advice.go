package capture

import "runtime"

// Advice holds the commands that errors suggest, as a user of one system types them.
type Advice struct {
	// Record saves all UDP, loopback's included, in whole packets.
	Record string
	// WholePackets is the setting that keeps packets from being cut short.
	WholePackets string
	// Pipe passes a live capture to riftcap without delay.
	Pipe string
}

// LocalAdvice is the advice for the system that the program runs on.
func LocalAdvice() Advice { return adviceFor(runtime.GOOS) }

func adviceFor(system string) Advice {
	switch system {
	case "windows":
		return Advice{
			Record: `dumpcap -i \Device\NPF_Loopback -f udp -w match.pcapng for a server on this computer (that is Npcap's loopback adapter; dumpcap -D lists the others), ` +
				`or pktmon start --capture --comp nics --pkt-size 0 for one elsewhere`,
			WholePackets: "dumpcap -s 0 or pktmon start --capture --pkt-size 0",
			Pipe:         `dumpcap -i \Device\NPF_Loopback -f udp -w - | riftcap -`,
		}
	case "darwin":
		return tcpdumpAdvice("pktap,all")
	}
	return tcpdumpAdvice("any")
}

func tcpdumpAdvice(everyInterface string) Advice {
	tcpdump := "tcpdump -i " + everyInterface
	return Advice{
		Record:       tcpdump + " -w match.pcap udp",
		WholePackets: "tcpdump -s 0",
		Pipe:         "sudo " + tcpdump + " --immediate-mode -U -w - udp | riftcap -",
	}
}
