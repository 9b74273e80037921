# Servers and racks. Prices are listings in US dollars, not quotes. A figure that is left out is unknown.
# Model-compiled from the sources named in each entry. The fields are those of tco/datasheets.py.

- id: dgx-h100
  name: DGX H100
  accelerator: h100-sxm
  accelerators: 8
  max_kw: 10.2
  typical_kw: 7.75
  rack_units: 8
  weight_kg: 130.45
  cooling: air
  liquid_heat_share: 0
  airflow_cfm: 1105
  input_voltage: 200-240 VAC
  air_inlet_min_c: 5
  air_inlet_max_c: 30
  price_low_usd: 230000
  price_high_usd: 375000
  price_as_of: 2025-03
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  source: NVIDIA DGX user guide (second-hand); arXiv 2506.14551 and 2412.08602 (measured draw); Epoch
    AI price data
  as_of: '2026-12-25'
  note: Under heavy training it was measured at 76% of its rating on average, and 8.4 kW at most. The
    price range spans eight-GPU HGX and DGX offers. Volume buyers paid $199,000 in May 2025.

- id: dgx-h200
  name: DGX H200
  accelerator: h200-sxm
  accelerators: 8
  max_kw: 10.2
  typical_kw: 7.75
  rack_units: 8
  weight_kg: 130.45
  cooling: air
  liquid_heat_share: 0
  airflow_cfm: 1105
  input_voltage: 200-240 VAC
  air_inlet_min_c: 5
  air_inlet_max_c: 30
  price_low_usd: 270000
  price_high_usd: 325000
  price_as_of: 2024-03 to 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [typical_kw]
  source: NVIDIA DGX user guide (second-hand); Epoch AI price data; US store and reseller listings, 2026-10
    (second-hand)
  as_of: '2026-12-25'
  note: The price range is that of HGX H200 servers. Volume buyers paid $211,000 in May 2025.

- id: dgx-b200
  name: DGX B200
  accelerator: b200
  accelerators: 8
  max_kw: 14.3
  typical_kw: 10.9
  rack_units: 10
  weight_kg: 142.4
  cooling: air
  liquid_heat_share: 0
  airflow_cfm: 1550
  input_voltage: 200-240 VAC
  air_inlet_min_c: 10
  air_inlet_max_c: 35
  price_low_usd: 384000
  price_high_usd: 515000
  price_as_of: 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [typical_kw]
  source: NVIDIA DGX user guide (size and weight; the rest second-hand); US store and reseller listings,
    2026-10 (second-hand)
  as_of: '2026-12-25'
  note: Typical power is estimated as 76% of the rating. The range runs from an HGX server up to a DGX.
    Volume buyers paid $316,000 in May 2025.

- id: dgx-b300
  name: DGX B300
  accelerator: b300
  accelerators: 8
  max_kw: 14.5
  typical_kw: 11.0
  rack_units: 10
  weight_kg: 168
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC or DC busbar
  air_inlet_max_c: 30
  price_low_usd: 400000
  price_high_usd: 750000
  price_as_of: 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [typical_kw, weight_kg, air_inlet_max_c]
  source: NVIDIA DGX user guide and datasheet (second-hand); US store and reseller listings, 2026-10 (second-hand)
  as_of: '2026-12-25'
  note: The rating is for the DC busbar version; with AC supplies it is 15.1 kW. Stores listed HGX B300
    servers at $545,000 to $570,000.

- id: gb200-nvl72
  name: GB200 NVL72
  accelerator: gb200
  accelerators: 72
  max_kw: 132
  transient_peak_kw: 192
  typical_kw: 120
  rack_units: 48
  weight_kg: 1360
  cooling: liquid
  liquid_heat_share: 0.87
  coolant_inlet_max_c: 45
  coolant_flow_l_min: 130
  input_voltage: 415/480 VAC 3-phase
  price_low_usd: 2800000
  price_high_usd: 3400000
  price_as_of: '2026'
  unconfirmed: [rack_units, typical_kw]
  source: HPE QuickSpecs, QCT, NVIDIA (second-hand); Tom's Hardware (price) (second-hand)
  as_of: '2026-12-25'
  note: Liquid takes 115 kW and the room air 17 kW. The typical figure is the nominal rating and was not
    measured. Needs 120 to 130 L/min of coolant. With network and storage a rack cost about $3.9 million
    in August 2025.

- id: gb300-nvl72
  name: GB300 NVL72
  accelerator: gb300
  accelerators: 72
  max_kw: 142
  transient_peak_kw: 155
  typical_kw: 135
  rack_units: 48
  weight_kg: 1580
  cooling: liquid
  liquid_heat_share: 0.9
  coolant_inlet_max_c: 45
  coolant_flow_l_min: 177
  input_voltage: 346-480 VAC 3-phase
  air_inlet_min_c: 5
  air_inlet_max_c: 40
  price_low_usd: 3700000
  price_high_usd: 6500000
  price_as_of: 2026-08
  unconfirmed: [typical_kw]
  source: Lenovo LP2357, HPE QuickSpecs, NVIDIA reference architecture (second-hand); Data Gravity and
    analysts (price) (second-hand)
  as_of: '2026-12-25'
  note: 'The typical figure is Lenovo''s design power and was not measured. Warmer coolant needs more
    flow: 59 L/min at 25 °C, 71 at 30, 89 at 35, 119 at 40 and 177 at 45. HPE wants the busway sized for
    192 kW. Racks were ordered at about $5.0 million.'

- id: vr-nvl72
  name: Vera Rubin NVL72
  accelerator: rubin
  accelerators: 72
  max_kw: 230
  typical_kw: 190
  cooling: liquid
  liquid_heat_share: 1.0
  coolant_inlet_max_c: 45
  price_low_usd: 5000000
  price_high_usd: 7800000
  price_as_of: '2026'
  unconfirmed: [max_kw, typical_kw, price_low_usd, price_high_usd]
  source: NVIDIA (cooling) (second-hand); analyst and press estimates (second-hand)
  as_of: '2026-12-25'
  note: Power and prices are estimates by analysts and the press. Schneider's reference design provides
    for 227 kW.

- id: mi300x-8-air
  name: 8x MI300X, air
  accelerator: mi300x
  accelerators: 8
  max_kw: 10.5
  typical_kw: 8.5
  rack_units: 8
  weight_kg: 125
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC
  air_inlet_max_c: 35
  price_low_usd: 206000
  price_high_usd: 361000
  price_as_of: 2025-02 to 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [max_kw, typical_kw, weight_kg, input_voltage, air_inlet_max_c]
  source: Supermicro AS-8125GS-TNMR2 (second-hand); Epoch AI price data; US store and reseller listings,
    2026-10 (second-hand); SemiAnalysis cost tables, 2025-05 (second-hand)
  as_of: '2026-12-25'
  note: Neither power nor weight comes from the maker. SemiAnalysis plans on 10.78 kW and a volume price
    of $163,000. Supermicro's store asked $285,000.

- id: mi325x-8-air
  name: 8x MI325X, air
  accelerator: mi325x
  accelerators: 8
  max_kw: 12.0
  typical_kw: 9.8
  rack_units: 8
  weight_kg: 128
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC
  air_inlet_max_c: 35
  price_low_usd: 256000
  price_high_usd: 315000
  price_as_of: 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [max_kw, typical_kw, weight_kg, input_voltage, air_inlet_max_c]
  source: Supermicro AS-8126GS-TNMR (second-hand); US store and reseller listings, 2026-10 (second-hand);
    SemiAnalysis cost tables, 2025-05 (second-hand)
  as_of: '2026-12-25'
  note: Neither power nor weight comes from the maker. SemiAnalysis plans on 13.18 kW and a volume price
    of $185,000.

- id: mi350x-8-air
  name: 8x MI350X, air
  accelerator: mi350x
  accelerators: 8
  max_kw: 12.0
  typical_kw: 10.0
  rack_units: 8
  weight_kg: 135
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC
  air_inlet_max_c: 35
  price_low_usd: 256000
  price_high_usd: 360000
  price_as_of: 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [max_kw, typical_kw, weight_kg, input_voltage, air_inlet_max_c, price_low_usd, price_high_usd]
  source: Supermicro AS-8126GS-TNMR (second-hand); US store and reseller listings, 2026-10 (second-hand)
  as_of: '2026-12-25'
  note: The prices come from a listing that could be for either MI325X or MI350X.

- id: mi355x-8-air
  name: 8x MI355X, air
  accelerator: mi355x
  accelerators: 8
  max_kw: 15.0
  typical_kw: 14.2
  rack_units: 10
  weight_kg: 163.65
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC
  air_inlet_max_c: 30
  price_low_usd: 280000
  price_high_usd: 400000
  price_as_of: 2026-10
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [max_kw, typical_kw, input_voltage, air_inlet_max_c, price_low_usd, price_high_usd]
  source: Dell XE9785 (height, weight) (second-hand)
  as_of: '2026-12-25'
  note: The weight is that of a full chassis, which Dell also uses for its B300 server.

- id: mi355x-8-liquid
  name: 8x MI355X, liquid
  accelerator: mi355x
  accelerators: 8
  max_kw: 14.5
  typical_kw: 14.0
  rack_units: 4
  weight_kg: 120
  cooling: liquid
  liquid_heat_share: 0.85
  coolant_inlet_max_c: 43
  coolant_flow_l_min: 20
  input_voltage: 200-240 VAC
  air_inlet_max_c: 35
  price_low_usd: 280000
  price_high_usd: 400000
  price_as_of: 2026-10
  unconfirmed: [max_kw, weight_kg, liquid_heat_share, coolant_flow_l_min, input_voltage, air_inlet_max_c,
    price_low_usd, price_high_usd]
  source: Supermicro AS-4126GS-NMR-LCC (second-hand); AMD platform brochure and reference design (second-hand);
    SemiAnalysis cost tables, 2025-05 (second-hand)
  as_of: '2026-12-25'
  note: The typical figure is what AMD assumes in its designs. Each module needs 2.1 L/min of PG25 coolant,
    so 16.8 L/min plus the CPUs' share. One European seller asked €261,000; SemiAnalysis puts the volume
    price at $204,000.

- id: helios
  name: Helios (72x MI455X)
  accelerator: mi455x
  accelerators: 72
  max_kw: 245
  typical_kw: 225
  rack_units: 44
  own_racks: 2
  weight_kg: 3175
  cooling: liquid
  price_low_usd: 5000000
  price_high_usd: 5500000
  price_as_of: 2026-07
  unconfirmed: [max_kw, typical_kw, rack_units, weight_kg, price_low_usd, price_high_usd]
  source: StorageReview, Futurum, AMD launch coverage (second-hand)
  as_of: '2026-12-25'
  note: An Open Rack Wide cabinet, twice the usual width, with its height in OU. The power figures come
    from the press and are contested. Server makers were to deliver from the fourth quarter of 2026.

- id: gaudi3-8-air
  name: 8x Gaudi 3, air
  accelerator: gaudi3
  accelerators: 8
  max_kw: 11.5
  typical_kw: 8.7
  rack_units: 8
  cooling: air
  liquid_heat_share: 0
  input_voltage: 200-240 VAC
  air_inlet_max_c: 35
  not_applicable: [coolant_inlet_max_c, coolant_flow_l_min]
  unconfirmed: [max_kw, typical_kw, input_voltage, air_inlet_max_c]
  source: Supermicro SYS-822GA-NGR3 (8U), Dell XE9680 (6U) (second-hand); Intel 2024 kit price (second-hand)
  as_of: '2026-12-25'
  note: No price for a whole server was found. Intel's price for just the board with eight accelerators
    was $125,000.
