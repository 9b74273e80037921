# US advanced-computing export rules, model-compiled and not reviewed by counsel. The fields are those of
# tco/case/export_rules.py. No source covers changes after late November 2026.

rules:
- {id: five-countries, effect: licence, review_policy: case_by_case, items: [tier_a, tier_b],
   title: "Brazil, Indonesia, Malaysia, Singapore and Thailand need a licence", destinations: BR ID MY SG TH,
   citation: "15 CFR 742.6(a)(6)(iii)(A)(1), 91 FR 74970", status: sourced, effective_from: 2026-11-19, <<: &checked {last_checked: 2026-11-23, review_by: 2027-01-10},
   note: "Goods already under way had until 2026-12-21. Comments close on 2027-01-19."}
- {id: us-parent, effect: exclusion, relieves: five-countries, recipients: US, requires: [files_743_10_reports],
   title: A consignee or end user headquartered or parented in the US is excluded if the shipper reports monthly,
   citation: "Note 1 to 15 CFR 742.6(a)(6)(iii)(A)(1); 743.10", status: sourced, effective_from: 2026-11-19, <<: *checked,
   question: "Will the shipper file monthly reports under 743.10? That would exclude this from Brazil's or the other four countries' licence rule.",
   note: "Due by the next month's first business day: parties, parents, destination, ECCN, SKU, TPP, quantity and date."}
- {id: d5-destination, effect: licence, review_policy: presumption_of_denial, items: [tier_a, tier_b],
   title: Country Group D:5 and Macau need a licence, destinations: "D:5 MO", except_destinations: "A:5 A:6",
   citation: "15 CFR 742.6(a)(6)(iii)(A)(2), 91 FR 74970", status: sourced, effective_from: 2026-11-19, <<: *checked}
- {id: d1-d4-destination, effect: licence, review_policy: presumption_of_approval, items: [tier_a, tier_b],
   title: "Country Groups D:1 and D:4 need a licence, unless in A:5 or A:6",
   destinations: "D:1 D:4", except_destinations: "A:5 A:6 D:5 MO",
   citation: "15 CFR 742.6(a)(6)(iii)(A)(2), 91 FR 74970", status: sourced, effective_from: 2026-11-19, <<: *checked}
- {id: emirates, effect: licence, review_policy: presumption_of_approval, items: [tier_a, tier_b],
   title: The United Arab Emirates need a licence although in A:5, destinations: AE,
   citation: "15 CFR 742.6(a)(6)(iii)(A)(2), 91 FR 43034", status: sourced, effective_from: 2026-07-10, <<: *checked}
- {id: emirates-approved, effect: exemption, relieves: emirates, requires: [approved_entity],
   title: Approved entities in the United Arab Emirates need none,
   citation: "15 CFR 742.6(a)(6)(iii)(A)(2), 91 FR 43034", status: sourced, effective_from: 2026-07-10, <<: *checked}
- {id: d5-parent, effect: licence, review_policy: presumption_of_denial, items: [tier_a, tier_b], parties: "D:5 MO",
   title: "A party headquartered or ultimately parented in D:5 or Macau needs a licence, wherever it is",
   citation: "15 CFR 744.23(a)(3)(i)(A); BIS guidance of 2026-05-31", status: secondary, effective_from: 2023-11-17, <<: *checked,
   note: The presumption of denial is sourced for data-centre .a items. For other items it is unconfirmed.}
- {id: china-case-by-case, effect: eased_policy, review_policy: case_by_case, destinations: CN MO,
   relieves: d5-destination d5-destination-2023 d5-parent, local_parties_only: true,
   tpp_below: 21000, dram_gb_s_below: 6500, requires: [shipped_from_us, certifications_made],
   title: "Smaller chips exported from the US to China or Macau, with certifications, are reviewed case by case",
   citation: "15 CFR 742.6(b)(10)(iii), 91 FR 1684", status: sourced, effective_from: 2026-01-15, <<: *checked,
   note: Reexports stay presumed denied. That a parent in the same destination does not undo this is derived.}
- {id: data-centre, effect: licence, review_policy: case_by_case, items: [tier_a, tier_b], aggregate_tpp_over: 12000000,
   title: "A data centre that gives D:5 or Macau companies more than 12,000,000 aggregate TPP needs a licence",
   citation: "15 CFR 744.24(a)(1), (b)(1), (c)", status: sourced, effective_from: 2026-11-19, <<: *checked,
   question: "How much capacity does the data centre, with its linked sites, give companies from D:5 or Macau? Too much needs a licence under 744.24.",
   note: "No exception applies. Pure recommender systems are carved out on a filing. The definition of aggregate TPP,
     and whether customers are added together, are unconfirmed: add them."}
- {id: data-centre-red-flag, effect: licence, review_policy: case_by_case, items: [tier_a, tier_b],
   requires: [customer_checks_refused],
   title: A data centre that does not show its customer checks is presumed over the line until that is resolved,
   citation: "15 CFR 744.24(a)(1), Note 3", status: sourced, effective_from: 2026-11-19, <<: *checked,
   question: "Has the data centre shown how it checks its customers? A refusal is a red flag under 744.24."}
- {id: data-centre-deadline, effect: notice, items: [tier_a, tier_b], aggregate_tpp_over: 12000000,
   title: The licence deadline for sites already over the data-centre line,
   question: "How much capacity does the data centre, with its linked sites, give companies from D:5 or Macau? Too much needs a licence under 744.24.",
   citation: "15 CFR 744.24, 91 FR 74970", status: derived, effective_from: 2027-02-17, <<: *checked,
   note: 90 days from 2026-11-19.}
- {id: data-centre-warning, effect: notice, items: [tier_a, tier_b],
   title: A shipper without a licence must warn the recipient that crossing the data-centre line later needs authorisation,
   citation: 15 CFR 744.24(e), status: sourced, effective_from: 2026-11-19, <<: *checked}
- {id: remote-users, effect: refer, items: [tier_a, tier_b], remote_users: "D:5 MO",
   title: Remote users from D:5 or Macau may count towards the data-centre line,
   citation: 15 CFR 744.24(a)(1), status: derived, effective_from: 2026-11-19, <<: *checked,
   note: The Remote Access Security Act was not law as of November 2026.}
- {id: hbm-destination, effect: licence, items: [hbm], destinations: "D:5 MO",
   title: High-bandwidth memory needs a licence for D:5 or Macau,
   citation: "15 CFR 742.6(a)(6)(i)(B), 89 FR 96790", status: sourced, effective_from: 2024-12-02, <<: *checked,
   note: "Compliance from 2024-12-31. Exception HBM (740.25) may apply under 3.3 GB/s per mm². The sources give no review policy."}
- {id: hbm-parent, effect: licence, items: [hbm], parties: "D:5 MO",
   title: High-bandwidth memory needs a licence for a party headquartered in D:5 or Macau,
   citation: "15 CFR 742.6(a)(6)(i)(B), 89 FR 96790", status: secondary, effective_from: 2024-12-02, <<: *checked}
- {id: letter-destination, effect: licence, items: [other_chip], requires: [vendor_notice], destinations: "D:5 MO",
   title: "The H20, MI308 and chips of like bandwidth need a licence for D:5 or Macau, whatever the ECCN",
   citation: "15 CFR 744.23(b); NVIDIA 8-K of 2025-04-15", status: secondary, effective_from: 2025-04-09, <<: *checked,
   note: The scope for the MI308 is unconfirmed.}
- {id: letter-parent, effect: licence, items: [other_chip], requires: [vendor_notice], parties: "D:5 MO",
   title: "The H20, MI308 and chips of like bandwidth need a licence for a party headquartered in D:5 or Macau",
   citation: "15 CFR 744.23(b); NVIDIA 8-K of 2025-04-15", status: secondary, effective_from: 2025-04-09, <<: *checked}
- {id: embargo, effect: embargo, destinations: "E:1 E:2 RU BY", title: An embargo or country programme decides,
   citation: 15 CFR Part 746, status: secondary, <<: *checked}
- {id: end-use, effect: refer, end_uses: [military, weapons, supercomputer],
   title: "Military, weapons and supercomputer end uses have rules of their own, which are not modelled",
   citation: 15 CFR Part 744, status: unconfirmed, <<: *checked,
   question: "What is the end use? Military, weapons and supercomputer uses have rules of their own."}
- {id: encryption, effect: notice, eccns: 5A002, title: 5A002 also carries national-security and encryption controls,
   citation: 15 CFR Parts 738 and 774, status: sourced, <<: *checked, note: That exception ENC usually meets them is unconfirmed.}
- {id: affiliates, effect: notice,
   title: "Entity List and military end-user limits reach affiliates owned 50% or more, unless the stay is extended",
   citation: "90 FR 47201; 91 FR 70789", status: secondary, effective_from: 2027-01-10, <<: *checked,
   note: Ownership is not checked here.}
- {id: affiliates-2025, effect: notice, title: Entity List and military end-user limits reached affiliates owned 50% or more,
   citation: "90 FR 47201; 90 FR 50857", status: secondary, effective_from: 2025-09-29, effective_until: 2025-11-09, <<: *checked}

# Exceptions. Each comes twice: for .b items, and for .a items that are not meant for data centres.
- &nac {id: nac, effect: exception, exception: NAC, items: [tier_b],
   relieves: d5-destination d5-destination-2023 d5-parent,
   title: "Exception NAC may meet it, with a written purchase order and 25 days' notice to BIS",
   citation: "15 CFR 740.8, 88 FR 73458", status: secondary, effective_from: 2023-11-17, <<: *checked}
- {<<: *nac, id: nac-consumer, items: [tier_a, tier_b], requires: [not_for_datacentres]}
- &aca {id: aca, effect: exception, exception: ACA, items: [tier_b], relieves: d1-d4-destination d1-d4-destination-2023,
   title: "Exception ACA may meet it, with a written purchase order and no notice",
   citation: "15 CFR 740.8, 89 FR 23876", status: secondary, effective_from: 2024-04-04, <<: *checked}
- {<<: *aca, id: aca-consumer, items: [tier_a, tier_b], requires: [not_for_datacentres]}
- &early {id: nac-before-aca, effect: exception, exception: NAC, items: [tier_b], relieves: d1-d4-destination-2023,
   title: Exception NAC also covered D:1 and D:4 until ACA was split from it,
   citation: "15 CFR 740.8, 88 FR 73458", status: derived, effective_from: 2023-11-17, effective_until: 2024-04-03, <<: *checked}
- {<<: *early, id: nac-before-aca-consumer, items: [tier_a, tier_b], requires: [not_for_datacentres]}
- &open {id: aca-named-countries, effect: exception, exception: undetermined, items: [tier_b], relieves: five-countries emirates,
   title: Whether exception ACA reaches a country that the rule names is a question for counsel,
   citation: 15 CFR 740.8, status: unconfirmed, effective_from: 2026-07-10, <<: *checked}
- {<<: *open, id: aca-named-countries-consumer, items: [tier_a, tier_b], requires: [not_for_datacentres]}

# No longer in force.
- {id: d5-destination-2023, effect: licence, review_policy: presumption_of_denial, items: [tier_a, tier_b],
   title: Country Group D:5 and Macau needed a licence, destinations: "D:5 MO", except_destinations: "A:5 A:6",
   citation: "15 CFR 742.6(a)(6)(iii), 88 FR 73458", status: derived, effective_from: 2023-11-17, effective_until: 2026-11-18, <<: *checked}
- {id: d1-d4-destination-2023, effect: licence, review_policy: presumption_of_approval, items: [tier_a, tier_b],
   title: "Country Groups D:1 and D:4 needed a licence, unless in A:5 or A:6",
   destinations: "D:1 D:4", except_destinations: "A:5 A:6 D:5 MO",
   citation: "15 CFR 742.6(a)(6)(iii), 88 FR 73458", status: derived, effective_from: 2023-11-17, effective_until: 2026-11-18, <<: *checked}
- {id: diffusion, effect: not_enforced, items: [tier_a], except_destinations: US,
   title: "The AI Diffusion rule required a licence worldwide, and BIS said that it would not enforce it",
   citation: "90 FR 4544; BIS announcement of 2025-05-13", status: secondary, effective_from: 2025-05-13, effective_until: 2026-11-18, <<: *checked}
- {id: diffusion-before-compliance, effect: not_enforced, items: [tier_a], except_destinations: US,
   title: "The AI Diffusion rule required a licence worldwide, with compliance not due until 2025-05-15",
   citation: 90 FR 4544, status: secondary, effective_from: 2025-01-13, effective_until: 2025-05-12, <<: *checked,
   note: The first day is unconfirmed.}
- {id: china-2022, effect: licence, items: [tier_a], destinations: CN, title: China needed a licence,
   citation: 87 FR 62186, status: secondary, effective_from: 2022-10-21, effective_until: 2023-11-16, <<: *checked,
   note: The first day is unconfirmed. The sources give no review policy.}
- {id: macau-2023, effect: licence, items: [tier_a], destinations: MO, title: Macau needed a licence,
   citation: 88 FR 2821, status: unconfirmed, effective_from: 2023-01-17, effective_until: 2023-11-16, <<: *checked}

groups:
- {id: d1, group: "D:1", title: National security, <<: &ecfr {citation: "15 CFR Part 740, Supplement 1", status: sourced,
   last_checked: 2026-07-23, review_by: 2027-01-10},
   countries: AM AZ BY CN GE IQ KG KH KP KZ LA LY MD MM MN MO RU TJ TM UZ VE VN YE}
- {id: d4, group: "D:4", title: Missile technology, <<: *ecfr,
   countries: BH BY CN EG IL IQ IR JO KP KW LB LY MO OM PK QA RU SA SY VE YE}
- {id: d5, group: "D:5", title: US arms embargo, <<: *ecfr,
   countries: AF BY CD CF CN CU ER HT IQ IR KP LB LY MM RU SD SO SS SY VE ZW,
   note: The State Department's arms-embargo list overrides this table. Macau is not in it.}
- {id: a5, group: "A:5", title: Close partners, <<: *ecfr,
   countries: "AR AT AU BE BG CA CH CZ DE DK EE ES FI FR GB GR HR HU IE IN IS IT JP KR LT LU LV NL NO NZ PL PT RO SE SI SK TR"}
- {id: a6, group: "A:6", title: Other partners, countries: AL CY IL MT MX SG TW ZA, <<: *ecfr}
- {id: e1, group: "E:1", title: Terrorism-supporting countries, countries: IR KP SY, <<: *ecfr}
- {id: e2, group: "E:2", title: Unilateral embargo, countries: CU, <<: *ecfr}
- {id: hong-kong, group: CN, title: Hong Kong counts as China, countries: HK, <<: *ecfr}
- {id: d1-nicaragua, group: "D:1", title: Nicaragua joins D:1, countries: NI, effective_from: 2024-03-15,
   citation: 89 FR 18780, status: sourced, <<: &july {last_checked: 2026-07-23, review_by: 2027-01-10}}
- {id: d5-nicaragua, group: "D:5", title: Nicaragua joins D:5, countries: NI, effective_from: 2024-03-15,
   citation: 89 FR 18780, status: sourced, <<: *july}
- {id: d5-cambodia, group: "D:5", title: Cambodia was in D:5, countries: KH, effective_until: 2026-02-02,
   citation: RIN 0694-AK41, status: derived, <<: *july}
- {id: d4-emirates, group: "D:4", title: The United Arab Emirates were in D:4, countries: AE, effective_until: 2026-07-09,
   citation: 91 FR 43034, status: sourced, <<: *july}
- {id: a5-emirates, group: "A:5", title: The United Arab Emirates join A:5, countries: AE, effective_from: 2026-07-10,
   citation: 91 FR 43034, status: sourced, <<: *july}

thresholds:
- {id: a1, tier: a, min_tpp: 4800, title: "TPP of 4,800 or more", citation: 3A090.a.1, <<: &tests {status: sourced, effective_from: 2023-11-17,
   last_checked: 2026-11-23, review_by: 2027-01-10}}
- {id: a2, tier: a, min_tpp: 1600, min_density: 5.92, datacentre_only: true,
   title: "TPP of 1,600 or more and density of 5.92 or more", citation: 3A090.a.2 and Note 2, <<: *tests}
- {id: b1, tier: b, min_tpp: 2400, tpp_below: 4800, min_density: 1.6, density_below: 5.92, datacentre_only: true,
   title: "TPP from 2,400 to under 4,800 and density from 1.6 to under 5.92", citation: 3A090.b.1 and Note 2, <<: *tests}
- {id: b2, tier: b, min_tpp: 1600, min_density: 3.2, density_below: 5.92, datacentre_only: true,
   title: "TPP of 1,600 or more and density from 3.2 to under 5.92", citation: 3A090.b.2 and Note 2, <<: *tests}
- {id: a-2022, tier: a, min_tpp: 4800, min_io_gb_s: 600, title: "Bits × TOPS of 4,800 or more and I/O of 600 GB/s or more",
   citation: "3A090.a, 87 FR 62186", status: secondary, effective_from: 2022-10-21, effective_until: 2023-11-16, <<: *checked}

listings:
- {id: tier-a, items: [tier_a], title: Items in the .a tier, <<: &list {citation: 15 CFR Part 774, status: sourced,
   last_checked: 2026-11-23, review_by: 2027-01-10},
   eccns: "3A090.a 4A090.a 5A992.z.1 5A002.z.?.a 3A001.z.?.a 4A003.z.?.a 5A004.z.?.a 5D002.z.?.a"}
- {id: tier-b, items: [tier_b], title: Items in the .b tier, <<: *list,
   eccns: "3A090.b 4A090.b 5A992.z.2 5A002.z.?.b 3A001.z.?.b 4A003.z.?.b 5A004.z.?.b 5D002.z.?.b"}
- {id: hbm, items: [hbm], title: High-bandwidth memory on its own, eccns: 3A090.c, <<: *list}
- {id: covered, items: [tier_a, tier_b], title: Covered items whose ECCN gives no tier, <<: *list,
   eccns: 3A090 4A090 3A001.z 4A003.z 4A004.z 4A005.z 5A002.z 5A004.z 5A992.z 5D002.z 5D992.z}

parts:
- {id: a100, title: NVIDIA A100, part_number: A100, eccn: 4A090.a, tpp: 4989, stands_for: a100-80-sxm, <<: &nvidia {
   citation: "NVIDIA's export table, as captured on 2026-07-31", status: sourced, last_checked: 2026-07-31, review_by: 2027-01-31}}
- {id: h100-pcie, title: NVIDIA H100 PCIe, part_number: H100 PCIe, eccn: 4A090.a, tpp: 12224, stands_for: h100-pcie, <<: *nvidia}
- {id: h200-nvl, title: NVIDIA H200 NVL, part_number: H200 NVL, eccn: 4A090.a, tpp: 14144, <<: *nvidia}
- {id: hgx-h100, title: NVIDIA HGX H100, part_number: HGX H100, eccn: 4A090.a, tpp: 15840, stands_for: h100-sxm, <<: *nvidia}
- {id: hgx-h200, title: NVIDIA HGX H200, part_number: HGX H200, eccn: 4A090.a, tpp: 15840, stands_for: h200-sxm, <<: *nvidia}
- {id: dgx-h100, title: NVIDIA DGX H100, part_number: DGX H100, eccn: 5A002.z.1, tpp: 15840, stands_for: dgx-h100, <<: *nvidia}
- {id: dgx-h200, title: NVIDIA DGX H200, part_number: DGX H200, eccn: 5A002.z.1, tpp: 15840, stands_for: dgx-h200, <<: *nvidia}
- {id: hgx-b200, title: NVIDIA HGX B200, part_number: HGX B200, eccn: 5A002.z.1, tpp: 37248, stands_for: b200, <<: *nvidia}
- {id: dgx-b200, title: NVIDIA DGX B200, part_number: DGX B200, eccn: 5A002.z.1, tpp: 37248, stands_for: dgx-b200, <<: *nvidia}
- {id: gb200, title: NVIDIA GB200, part_number: GB200, eccn: 5A002.z.1, tpp: 40200, stands_for: gb200, <<: *nvidia}
- {id: b300, title: NVIDIA B300, part_number: B300, eccn: 5A002.z.1, tpp: 55432, stands_for: b300, <<: *nvidia}
- {id: gb300, title: NVIDIA GB300, part_number: GB300, eccn: 5A002.z.1, tpp: 58484, stands_for: gb300, <<: *nvidia}
- {id: l40s, title: NVIDIA L40S, part_number: L40S, eccn: 4A090.a, tpp: 5872, stands_for: l40s, <<: *nvidia}
- {id: l4, title: NVIDIA L4, part_number: L4, eccn: 4A090.a, tpp: 1952, stands_for: l4, <<: *nvidia}
- {id: l40, title: NVIDIA L40, part_number: L40, eccn: 4A090.b, tpp: 2912, <<: *nvidia}
- {id: a40, title: NVIDIA A40, part_number: A40, eccn: 4A090.b, tpp: 2392, <<: *nvidia}
- {id: rtx-5090, title: NVIDIA RTX 5090, part_number: RTX 5090, eccn: 4A090.a, tpp: 6720, <<: *nvidia}
- {id: rtx-pro-6000, title: NVIDIA RTX PRO 6000, part_number: RTX PRO 6000, eccn: 4A090.a, stands_for: rtx-pro-6000, <<: *nvidia,
   note: "Its TPP is 7,024 to 8,064, by edition."}
- {id: hgx-h20, title: NVIDIA HGX H20, part_number: HGX H20, eccn: 4A994.l, vendor_notice: true, stands_for: h20, <<: *nvidia,
   note: NVIDIA publishes no TPP for it.}
- {id: mi300x, title: AMD MI300X, part_number: MI300X, tpp: 20919, stands_for: mi300x, <<: &amd {
   citation: "github.com/s-w-kelly/chip-export-controls (d813a66)", status: secondary, note: AMD's own ECCN is unconfirmed.,
   last_checked: 2026-11-23, review_by: 2027-01-31}}
- {id: mi325x, title: AMD MI325X, part_number: MI325X, tpp: 20919, stands_for: mi325x, <<: *amd}
- {id: mi355x, title: AMD MI355X, part_number: MI355X, tpp: 40265, stands_for: mi355x, <<: *amd}
