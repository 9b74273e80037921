# The standard set of security and support requirements. Each question is worded so that yes is wanted.
- {id: tenancy, area: security, kind: mandatory, applies_to: [cloud, api], title: Isolation between customers,
   question: "Are our accelerators, memory, storage and network traffic isolated from other customers, and wiped before reuse?"}
- {id: certifications, area: security, kind: mandatory, title: Certifications,
   question: "Is there a current ISO/IEC 27001 certificate or SOC 2 Type II report whose scope covers this offer?"}
- {id: patching, area: security, kind: mandatory, title: Patch process,
   question: "Does the contract set times for telling us of critical flaws in firmware, drivers and services, and for fixing them?"}
- {id: firmware, area: security, kind: mandatory, applies_to: [purchase, cloud], title: Firmware provenance,
   question: "Is all firmware signed, verified at boot and traceable to its maker, including that of accelerators and management controllers?"}
- {id: data-use, area: security, kind: mandatory, applies_to: [cloud, api], title: Use of our data,
   question: "Does the contract forbid training on our data and models, and limit how long they are kept?"}
- {id: attestation, area: security, weight: 2, title: Attestation,
   question: "Can we verify remotely which hardware and firmware run our work?"}
- {id: confidential-computing, area: security, weight: 2, title: Confidential computing,
   question: "Can models and data stay protected from the operator while in use, in the configuration that was benchmarked?"}
- {id: encryption, area: security, applies_to: [cloud, api], title: Encryption and keys,
   question: "Is our data encrypted in transit and at rest, with keys that we can hold?"}
- {id: incidents, area: security, title: Notice of incidents,
   question: "Will you tell us of a breach that affects us within a time set in the contract?"}
- {id: failed-media, area: security, applies_to: [purchase], title: Failed drives,
   question: "May we keep or destroy failed drives without losing the warranty?"}
- {id: first-response, area: support, kind: mandatory, title: First response,
   question: "Does one named party take every call first, at all hours, and own the fault until it is fixed?"}
- {id: reproduction, area: support, weight: 2, applies_to: [purchase, cloud], title: Reproducing a fault,
   question: "Can your support team reproduce a fault on the same hardware, network and software versions as ours?"}
- {id: escalation, area: support, weight: 3, title: Escalation times,
   question: "Does the contract set times, by severity, for a response, for reaching an engineer and for a fix?"}
- {id: framework-versions, area: support, weight: 2, applies_to: [purchase, cloud], title: Framework versions,
   question: "Do you support our framework and serving-engine versions, and commit to a time for supporting new releases?"}
- {id: spares, area: support, weight: 3, applies_to: [purchase, cloud], title: Spares,
   question: "Are spares held in the country where the system runs, with a replacement time in the contract?"}
- {id: coordination, area: support, weight: 2, applies_to: [purchase, cloud], title: Coordination between suppliers,
   question: "Is there a written path for joint cases between the cloud or reseller, the system maker and the chip maker?"}
- {id: kubernetes, area: support, applies_to: [purchase, cloud], title: Kubernetes,
   question: "Do you support a Kubernetes operator or device plugin for these accelerators and their network?"}
- {id: profiler, area: support, applies_to: [purchase, cloud], title: Profiler,
   question: "Can our engineers run a supported profiler with access to hardware counters?"}
- {id: monitoring, area: support, title: Monitoring,
   question: "Can we export health, error and usage figures to our own monitoring?"}
- {id: open-rack, area: support, applies_to: [purchase], title: Open rack standards,
   question: "Does the system fit a standard 19-inch or Open Rack cabinet, and can it be managed through Redfish?"}
- {id: open-network, area: support, applies_to: [purchase, cloud], title: Open network standards,
   question: "Does the network between units follow an open standard that more than one maker supplies?"}
- {id: language, area: support, title: Language and hours,
   question: "Is support given in our team's language during our working hours?"}
