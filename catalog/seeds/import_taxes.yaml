# No rate here was read from a current official tariff. Model-compiled; no broker or counsel has reviewed it.
- country: MX
  checked: 2026-12-25
  charges:
    - {id: mx-igi, name: Import duty (IGI), rate: 0, mark: derived, source: "FGX reports 0.8% in all on servers (fgx.com/importer-of-record/mexico)", unconfirmed: The tariff line is unconfirmed.}
    - &dta {id: mx-dta, name: Customs processing fee (DTA), rate: 0.008, mark: sourced, source: "IDC (idconline.mx, 2019-01-28); public Mexican import calculators"}
    - {<<: *dta, rate: 0, only_with: mx-usmca}
    - {id: mx-iva, name: VAT (IVA), rate: 0.16, plus: [mx-igi, mx-dta], credited: true, mark: secondary, source: Public Mexican import calculators, unconfirmed: Recovery is unconfirmed.}
    - {id: mx-cloud-iva, name: VAT (IVA), base: cloud_invoice, rate: 0.16, credited: true, mark: sourced, source: BPM (bpm.com), unconfirmed: Self-assessment for infrastructure services and withholding are unconfirmed.}
    - &mx-local {id: mx-local-iva, name: VAT (IVA), base: local_invoice, rate: 0.16, credited: true, mark: derived, source: BPM (bpm.com), unconfirmed: &local "A local invoice is taken to bear the same rate as an import, on top of its price. Recovery is unconfirmed."}
    - {<<: *mx-local, id: mx-goods-iva, base: local_goods, source: Public Mexican import calculators}
  regimes:
    - {id: mx-usmca, name: "Goods of USMCA origin, which pay no DTA", mark: sourced, source: IDC (idconline.mx), unconfirmed: &origin "That origin means where goods were made, not where they ship from, is unconfirmed."}
  documents:
    - &everywhere {text: "Invoice, packing list, transport document, and proof of origin if a preference is claimed."}
    - {text: "RFC, Padrón de Importadores, broker mandate, pedimento through VUCEM, value declaration and NOM conformity.", mark: sourced, source: Carra Globe and other importer guides, unconfirmed: NOM-019-SCFI and its exemption for specialised equipment are unconfirmed.}
  hub:
    city: Querétaro
    power_usd_kwh: 0.132
    voltage: 127 / 220, 480
    frequency_hz: 60
    altitude_m: 1919
    carbon_g_kwh: 483
    source: &hubs "Power: Energy Master 2025, national average. Frequency: Foster Transformer. Altitude: the airport's, from airportsdata. Carbon: CO2.js, national average for 2024."
    unconfirmed: [voltage]

- country: BR
  checked: 2026-12-25
  charges:
    - {id: br-ii, name: Import duty (II), rate: 0.25, low: 0.18, high: 0.25, mark: sourced, source: "ABES on Gecex 852/2026: 18% for medium servers and 25% for large ones", unconfirmed: The rate for each tariff line and later changes are unconfirmed.}
    - {id: br-ii, name: Import duty (II), rate: 0, only_with: br-ex-tarifario}
    - &redata {id: br-ii, name: Import duty (II), rate: 0, only_with: br-redata, starts: 2026-09-15, mark: sourced, source: Lei 15.504, unconfirmed: "Relief lasts five years, and only where nothing equivalent is made locally. Whether the goods are listed is unconfirmed."}
    - {id: br-ipi, name: Excise (IPI), rate: 0.0975, low: 0.0975, high: 0.15, plus: [br-ii], ends: 2026-12-31, mark: secondary, source: &br Public Brazilian import calculators, unconfirmed: "The rate (9.75% or 15%) and recovery are unconfirmed."}
    - {id: br-ipi, name: Excise (IPI), rate: 0.0975, low: 0, high: 0.15, plus: [br-ii], starts: 2027-01-01, source: &reform Notes on the Brazilian tax reform, unconfirmed: "IPI goes to zero in 2027 except for goods that compete with Manaus. Servers may keep it, so it is kept."}
    - &relief {id: br-ipi, name: Excise (IPI), rate: 0, only_with: br-redata, starts: 2026-09-15, ends: 2026-12-31, mark: sourced, source: Lei 15.504}
    - &pis {id: br-pis, name: PIS, rate: 0.021, ends: 2026-12-31, credited_with: br-non-cumulative, mark: secondary, source: "Public Brazilian import calculators, citing Lei 10.865"}
    - {<<: *relief, id: br-pis, name: PIS}
    - {<<: *pis, id: br-cofins, name: COFINS, rate: 0.0965}
    - {<<: *relief, id: br-cofins, name: COFINS}
    - {id: br-cofins-surcharge, name: COFINS surcharge, rate: 0.006, only_with: br-cofins-listed, starts: 2026-01-01, ends: 2026-12-31, mark: secondary, source: *br, unconfirmed: Whether servers are listed is unconfirmed.}
    - {id: br-afrmm, name: Merchant marine levy (AFRMM), base: sea_freight, rate: 0.08, mark: secondary, source: "Public Brazilian import calculators, citing Lei 14.301"}
    - {id: br-siscomex, name: Siscomex fee, base: each_shipment, amount: 154.23, currency: BRL, mark: secondary, source: "Public Brazilian import calculators: R$115.67, and R$38.56 for one tariff line"}
    - &cbs {id: br-cbs, name: CBS, rate: 0.112, plus: [br-ii, br-afrmm, br-siscomex], starts: 2027-01-01, credited_with: br-cbs-credit, mark: secondary, source: *reform, unconfirmed: "The Senate's final rate, the base and recovery are unconfirmed."}
    - {<<: *cbs, id: br-ibs, name: IBS, rate: 0.001}
    - id: br-icms
      name: State VAT (ICMS)
      rate: 0.18
      plus: [br-ii, br-ipi, br-pis, br-cofins, br-cofins-surcharge, br-afrmm, br-siscomex, br-cbs, br-ibs]
      gross_up: true
      credited_with: br-icms-taxpayer
      credit_months: 48
      instalments: true
      mark: secondary
      source: *br
      unconfirmed: São Paulo's rate, recovery, and CBS and IBS in its base from 2027 are unconfirmed.
    - &withheld {id: br-cloud-withholding, name: Withholding tax, base: cloud_invoice, rate: 0.15, gross_up: true, mark: secondary, source: "Lexology on ADI 7/2014; TOTVS on the gross-up of article 725 of the income tax regulation", unconfirmed: "The provider is taken to be paid its full price, so the buyer bears the tax."}
    - {<<: *withheld, rate: 0.25, only_with: br-tax-haven}
    - {id: br-cloud-cide, name: CIDE, base: cloud_invoice, rate: 0.1, plus: [br-cloud-withholding], mark: secondary, source: "Lexology on ADI 7/2014; Tributas Brasil on Solução de Consulta 44/2006", unconfirmed: "The tax authority adds the withholding to its base. Taxpayers have contested that."}
    - &service {id: br-cloud-pis-cofins, name: PIS and COFINS, base: cloud_invoice, rate: 0.0925, ends: 2026-12-31, mark: sourced, source: Lexology on ADI 7/2014; HostDime, unconfirmed: "Its own gross-up is unconfirmed, and left out."}
    - &cloud-cbs {id: br-cloud-cbs, name: CBS and IBS, base: cloud_invoice, rate: 0.113, starts: 2027-01-01, credited_with: br-cbs-credit, source: *reform, unconfirmed: Taken to replace PIS and COFINS on services at the rate for goods.}
    - {<<: *service, id: br-cloud-iss, name: Municipal service tax (ISS), rate: 0.05, low: 0.02, high: 0.05, ends: null}
    - {id: br-cloud-iof, name: Exchange tax (IOF), base: cloud_invoice, rate: 0.035, unconfirmed: It was 0.38%.}
    - &br-local {id: br-local-taxes, name: "PIS, COFINS and ISS", base: local_invoice, rate: 0.1215, gross_up: true, ends: 2026-12-31, mark: secondary, source: "A copy of AWS's tax help for Brazil: 9.25% and São Paulo's 2.9%. Dotted reports 13.83% on top of the price", unconfirmed: Other providers and cities may differ.}
    - {<<: *br-local, id: br-local-iss, name: Municipal service tax (ISS), rate: 0.029, starts: 2027-01-01, ends: null}
    - {<<: *cloud-cbs, id: br-local-cbs, base: local_invoice}
  regimes:
    - {id: br-redata, name: "REDATA, for approved data-centre operators: no II, and no IPI, PIS or COFINS until the end of 2026. It asks for 10% of capacity for Brazil, 2% for research, clean power, and at most 0.05 L of water per kWh", mark: sourced, source: Lei 15.504, unconfirmed: Its implementing decree was still awaited in November 2026.}
    - {id: br-ex-tarifario, name: "Ex-tarifário: no II on an exactly described good with no local equivalent"}
    - {id: br-non-cumulative, name: "The non-cumulative regime, which recovers PIS and COFINS", mark: secondary, source: *br}
    - {id: br-icms-taxpayer, name: "An ICMS taxpayer, who recovers it over 48 months"}
    - {id: br-cbs-credit, name: A buyer who recovers CBS and IBS}
    - {id: br-cofins-listed, name: Goods listed for the COFINS surcharge, mark: secondary, source: *br}
    - {id: br-tax-haven, name: A cloud provider that bills from a tax haven, mark: sourced, source: Lexology on ADI 7/2014}
  documents:
    - *everywhere
    - {text: "CNPJ, RADAR authorisation, DUIMP with its product catalogue, and an entry invoice. Network or radio parts need ANATEL approval."}
  cautions:
    - {text: Used goods are restricted.}
    - {text: "Cards pay about 12.6% to 20% of duty, less than servers.", mark: secondary, source: Press reports}
    - {text: The trial CBS and IBS of 2026 are taken to have no net cost.}
    - {text: ICMS is phased out from 2029 to 2032. Later orders are priced with it in full.}
  duty_paid_doubt: A foreign seller generally cannot act as the importer in Brazil (unconfirmed). Ask who imports under this DDP quote.
  hub: {city: São Paulo, power_usd_kwh: 0.13, voltage: "127 or 220 / 220, 380", frequency_hz: 60, altitude_m: 802, carbon_g_kwh: 106, source: *hubs, unconfirmed: [voltage, power_usd_kwh]}

- country: CL
  checked: 2026-12-25
  charges:
    - &cl {id: cl-duty, name: Import duty, rate: 0.06, mark: sourced, source: Camacoes (camacoes.cl); FGX reports 6% on servers}
    - {<<: *cl, rate: 0.09, only_with: cl-used}
    - {<<: *cl, rate: 0, only_with: cl-treaty}
    - {id: cl-duty, name: Import duty, rate: 0, only_with: cl-computers}
    - {id: cl-iva, name: VAT (IVA), rate: 0.19, plus: [cl-duty], credited: true, mark: sourced, source: Camacoes (camacoes.cl), unconfirmed: Recovery is unconfirmed.}
    - {id: cl-cloud-iva, name: VAT (IVA), base: cloud_invoice, rate: 0.19, credited: true, mark: sourced, source: VATCalc (vatcalc.com), unconfirmed: "The reverse charge, recovery and withholding are unconfirmed."}
    - &cl-local {id: cl-local-iva, name: VAT (IVA), base: local_invoice, rate: 0.19, credited: true, mark: derived, source: VATCalc (vatcalc.com), unconfirmed: *local}
    - {<<: *cl-local, id: cl-goods-iva, base: local_goods, source: Camacoes (camacoes.cl)}
  regimes:
    - {id: cl-treaty, name: "Goods of treaty origin, which pay no duty", mark: sourced, source: Camacoes (camacoes.cl), unconfirmed: *origin}
    - {id: cl-computers, name: "Annex C-07 of the treaty with Canada, for data-processing goods of any origin", source: SICE gives the annex's title, unconfirmed: Its rate and coverage are unconfirmed. Ask the broker.}
    - {id: cl-used, name: "Used goods, which pay half as much duty again", mark: sourced, source: Camacoes (camacoes.cl)}
  documents:
    - *everywhere
    - {text: "RUT, and a DIN filed by a customs agent."}
  hub: {city: Santiago, power_usd_kwh: 0.148, voltage: 220 / 380, frequency_hz: 50, altitude_m: 474, carbon_g_kwh: 266, source: *hubs, unconfirmed: [voltage]}

- country: CO
  checked: 2026-12-25
  charges:
    - {id: co-duty, name: Import duty (arancel), rate: 0, mark: derived, source: Colombia joined the Information Technology Agreement in 2012, unconfirmed: The tariff line is unconfirmed.}
    - {id: co-iva, name: VAT (IVA), rate: 0.19, plus: [co-duty], credited: true, credit_months: 12, mark: secondary, source: "Colombian tax notes: on fixed assets it is credited against income tax (art. 258-1)", unconfirmed: "The base is unconfirmed, and the wait of 12 months is assumed."}
    - &co {id: co-cloud-iva, name: VAT (IVA), base: cloud_invoice, rate: 0.19, credited: true, mark: sourced, source: "Tributar (tributar.com, 2017)", unconfirmed: "Current force, recovery and withholding are unconfirmed."}
    - {<<: *co, rate: 0, only_with: co-cloud-exclusion}
    - {id: co-cloud-withholding, name: Withholding tax, base: cloud_invoice, rate: 0.2, low: 0.1, high: 0.2, gross_up: true, only_with: co-withholding}
    - &co-local {<<: *co, id: co-local-iva, base: local_invoice, mark: derived, unconfirmed: *local}
    - {<<: *co-local, rate: 0, only_with: co-cloud-exclusion}
    - {<<: *co-local, id: co-goods-iva, base: local_goods, credit_months: 12, source: "Colombian tax notes: on fixed assets it is credited against income tax (art. 258-1)"}
  regimes:
    - {id: co-cloud-exclusion, name: "Qualifying cloud and hosting, which are excluded from IVA (article 476)", mark: sourced, source: "Tributar (tributar.com, 2017)", unconfirmed: Its current force is unconfirmed.}
    - {id: co-withholding, name: "Withholding of 10% to 20% on cloud invoices, borne by the buyer"}
  documents:
    - *everywhere
    - {text: The import declaration and the Andean value declaration., mark: sourced, source: An old guide of the US International Trade Administration}
    - {text: "RUT as an importer, and VUCE registration where required. Power gear needs RETIE; a server usually does not."}
  hub: {city: Bogotá, power_usd_kwh: 0.2, voltage: "120 / 208, 440, 480", frequency_hz: 60, altitude_m: 2548, carbon_g_kwh: 286, source: *hubs, unconfirmed: [voltage]}

- country: AR
  checked: 2026-12-25
  charges:
    - {id: ar-duty, name: Import duty, rate: 0, low: 0, high: 0.16, mark: sourced, source: "Reuters, February 2017", unconfirmed: The current rate is unconfirmed. Some lines may pay up to 16%.}
    - &tasa
      id: ar-tasa
      name: Statistics fee (tasa de estadística)
      rate: 0.03
      currency: USD
      caps: [{above: 0, most: 180}, {above: 10000, most: 3000}, {above: 100000, most: 30000}, {above: 1000000, most: 150000}]
      ends: 2027-12-31
      mark: secondary
      source: Public Argentine import calculators, citing Decreto 1140/2024
      unconfirmed: Exemptions for each tariff line are unconfirmed.
    - {<<: *tasa, starts: 2028-01-01, ends: null, mark: unconfirmed, unconfirmed: "The decree runs to the end of 2027. What follows is not known, so its rate is kept."}
    - {id: ar-tasa, name: Statistics fee (tasa de estadística), rate: 0, only_with: ar-mercosur, mark: secondary, source: &ar Public Argentine import calculators}
    - &iva {id: ar-iva, name: VAT (IVA), rate: 0.21, plus: [ar-duty, ar-tasa], credited: true, mark: secondary, source: *ar}
    - {<<: *iva, rate: 0.105, only_with: ar-reduced-iva, unconfirmed: Whether servers are listed is unconfirmed.}
    - {<<: *iva, id: ar-iva-advance, name: VAT advance (percepción), rate: 0.2, only_with: ar-resale, source: "Public Argentine import calculators, citing RG 2937", unconfirmed: It is 10% for goods at the reduced IVA. Give that as the offer's own rate.}
    - {<<: *iva, id: ar-income-advance, name: Income tax advance (Ganancias), rate: 0.06, only_with: ar-resale, source: "Public Argentine import calculators, citing RG 2281"}
    - {<<: *iva, id: ar-turnover, name: Turnover tax advance (Ingresos Brutos), rate: 0.025, mark: sourced, source: Arancely (arancely.com), unconfirmed: It varies by province. An exemption for fixed assets is unconfirmed.}
    - {id: ar-cloud-iva, name: VAT (IVA), base: cloud_invoice, rate: 0.21, credited: true, mark: sourced, source: VATCalc (vatcalc.com), unconfirmed: "Recovery, income tax withholding and provincial tax are unconfirmed."}
    - &ar-local {id: ar-local-iva, name: VAT (IVA), base: local_invoice, rate: 0.21, credited: true, mark: derived, source: VATCalc (vatcalc.com), unconfirmed: *local}
    - &ar-goods {<<: *ar-local, id: ar-goods-iva, base: local_goods, source: *ar}
    - {<<: *ar-goods, rate: 0.105, only_with: ar-reduced-iva}
  regimes:
    - {id: ar-mercosur, name: "Goods of Mercosur origin, which pay no statistics fee", mark: secondary, source: *ar, unconfirmed: *origin}
    - {id: ar-reduced-iva, name: "Listed goods, with IVA at 10.5%", mark: secondary, source: *ar, unconfirmed: Whether servers are listed is unconfirmed.}
    - {id: ar-resale, name: "Goods that are not the importer's fixed assets, which pay advances of VAT and income tax", mark: secondary, source: *ar}
  documents:
    - *everywhere
    - {text: A CUIT. SEDI permits ended in 2025., mark: secondary, source: *ar}
    - {text: "An importer profile and electrical-safety conformity. The central bank sets when the vendor may be paid."}
  hub: {city: Buenos Aires, power_usd_kwh: 0.095, voltage: 220 / 380, frequency_hz: 50, altitude_m: 5, carbon_g_kwh: 345, source: *hubs, unconfirmed: [voltage]}
