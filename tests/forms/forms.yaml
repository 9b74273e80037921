# By the route that takes each form: what to type, beyond what its page fills in, so that it acts.
# Null is for a form that this RFP's state refuses or does not show. It is sent twice all the same.
# A sentence in place of values says why the form is not sent.
logout: Its only effect is a cookie.
login: Its only effect is a cookie.
choose_language: Its only effect is a cookie.
two_step_on: It needs a code from the clock.
password_change: It would end the visitor's session for the other forms.
reports:verify: It saves nothing.
reports:budget_config: It saves nothing.
reports:budget_rfp: Its page needs answers in its address, so it has a test of its own.
reports:what_if: It saves nothing.
catalog:export_ask: It saves nothing.

token_revoke: {}
token_new: {name: script, password: a long enough password}
users: {username: counsel, email: counsel@example.com}
user: {name: Renamed}
user_action: {}
notifications: {}
notification_open: {}
mail_act: {}

catalog:stock_report_remove: {}
catalog:stock_report_add: {provider: Own, system: dgx-b200, country: BR, status: in_stock, source: A call, observed: 2026-12-01}
catalog:stock_report_edit: {units: 3}
catalog:regions: {provider: Own, name: own-2, country: BR, source: A call}
catalog:export_import: It needs a file of rules.
catalog:export_review: {review_by: 2199-01-01}
catalog:export_entry_new: {id: twice, title: Twice, citation: A notice, group: "D:5", status: unconfirmed, countries: AQ, effective_from: 2020-01-01, last_checked: 2026-01-01, review_by: 2199-01-01}
catalog:export_entry: {note: Twice}
catalog:library_new: {id: twice, packages: twice, no_accelerator: "on"}
catalog:library_edit: {from_version: "1.0"}
catalog:rates: {base: USD, currency: PEN, rate: "3.5", date: 2026-12-01, source: A bank}
catalog:rate_remove: {}
catalog:screening: It needs a list, and refuses the same one again.
catalog:screening_load: {reason: Twice}
catalog:taxes_add: {country: PE, checked: 2026-12-01}
catalog:taxes_edit: {customs_days: 9}

procurement:rfp_new: {rfp.title: Twice, rfp.start: 2199-01-01, rfp.currency: USD, rfp.months: 12, rfp.discount_rate: "0.1"}
procurement:rfp_import:
  case: {name: case.yaml, text: "{format: 1, rfp: {title: Twice, currency: USD, as_of: 2027-01-01, start: 2027-04-01, months: 12, discount_rate: 0}}"}
procurement:start_with: {title: Twice, model: Llama 3.3 70B, accepted_tokens_per_month: 1000000000, start: 2199-01-01, country: MX}
procurement:rfp_copy: {}
procurement:evaluate: {}
procurement:rfp_edit: {rfp.as_of: 2026-12-02}
procurement:rates: null
procurement:site_new: {id: annex, country: MX}
procurement:site_edit: {colo_price: 101}
procurement:site_copy: {id: annex}
procurement:site_remove: null
procurement:workload_new: {id: other, model: Example, input_tokens: 9, output_tokens: 9, accepted_tokens_per_month: 9}
procurement:workload_edit: {input_tokens: 1000}
procurement:workload_copy: {id: other}
procurement:workload_remove: null
procurement:workload_software_edit: {engineers: 4}
procurement:offer_new: {id: twice, vendor: Twice, kind: purchase, system.catalog: dgx-b200}
procurement:offer_edit: {spare_units: 1}
procurement:offer_copy: {id: twice}
procurement:offer_withdraw: {}
procurement:offer_gaps: {storage.free: included}
procurement:sheet: {do: "", files: {name: terms.txt, text: Terms}}
procurement:offer_from_price_form: {}
procurement:offer_trial: {accelerators_tested: 8}
procurement:offer_fabric: {technology: RoCE}
procurement:offer_answer: {meets: "no"}
procurement:offer_documents: {files: {name: terms.txt, text: Terms}}
procurement:offer_document_remove: {}
procurement:proof_check: {outcome: planned}
procurement:evidence: {quality_pass_rate: "0.9"}
procurement:evidence_detach: {}
procurement:benchmark_remove: null
procurement:benchmark_sender: {shared: "on"}
procurement:members: {user: outsider}
procurement:member_remove: null
procurement:archive_new: {}
procurement:imports: {text: "Description,Qty,Unit price\nServer,1,100"}
procurement:import_discard: {}
procurement:import_item: null
procurement:quotes: null
procurement:requirements_standard: null
procurement:requirement_remove: {}
procurement:requirement_new: {id: twice, title: Twice, question: Twice, area: security}
procurement:requirement_edit: {title: Twice}

procurement:export_paper_remove: {}
procurement:export_terms: {end_use: commercial}
procurement:export_decide: {decision: blocked, reasons: Twice}
procurement:export_licence_new: {country: BR, status: applied}
procurement:export_attestation_new: {end_user: The buyer, signed_by: An officer, signed_on: 2026-12-01, file: {name: a.txt, text: Signed}}
procurement:export_document_new: {title: Twice, file: {name: a.txt, text: Signed}}
procurement:export_licence_use: null
procurement:export_paper: {conditions: Twice}
procurement:screening: {verdict: different_party, reasons: Twice}

procurement:evaluator_remove: {}
procurement:evaluator_add: {user: finance}
procurement:criteria: {items.0.name: Twice}
procurement:brief: {text: Twice}
procurement:score_sheet: {}
procurement:score_offer: {"points:supplier": 50, "reason:supplier": Twice}
procurement:stages: null
procurement:vendor_invite: {name: Twice}
procurement:vendor_renew: {}
procurement:vendor_revoke: {}
procurement:vendor_answer: {question: "By road?", answer: By sea.}
procurement:vendor: {files: {name: bid.csv, text: "Description,Qty,Unit price\nServer,1,100"}}
job_cancel: {}
reports:download: {}
procurement:sign: {comment: Twice}
procurement:comment: {text: Twice}
reports:targets: It saves nothing.

catalog:library_discard: null
catalog:price_list_remove: null
catalog:region_remove: null
catalog:taxes_reset: null
procurement:answer_ask: null
procurement:bid_file: null
procurement:bid_read: null
procurement:bid_set_aside: null
procurement:scores_show: null
procurement:criteria_remove: null
procurement:difference_accept: null
procurement:difference_take_back: null
procurement:evaluation_retry: null
procurement:evidence_published: null
procurement:fabric_test_remove: null
procurement:offer_from_price: null
procurement:offer_reconfirm: null
procurement:rival_evidence: null
procurement:workload_software_mark: null
procurement:contract_new: null
procurement:contract_terms: {notice_days: 30}
procurement:contract_files: {files: {name: months.csv, text: "month,output_tokens\n2027-06,5\n"}}
procurement:contract_month: null
procurement:contract_outage: null
procurement:contract_entry_remove: {}
procurement:contract_outage_remove: {}
procurement:contract_acceptance: null
procurement:contract_sign: {outcome: rejected, comment: It never came}
procurement:contract_seal: {}
procurement:contract_retry: null
procurement:contract_renew: {}
procurement:award: null
procurement:award_retry: null
procurement:propose: null
reports:retry_pdf: null
procurement:handovers: null
