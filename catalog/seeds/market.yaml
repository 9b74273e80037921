# What a budget needs beside market_rents.csv, market_tokens.csv and list_prices.csv. Model-compiled.
exchange_rates:
  source: European Central Bank
  date: 2026-04-13
  per_euro: {EUR: 1, USD: 1.1684, BRL: 5.874, MXN: 20.3203, CAD: 1.6177, GBP: 0.87058}
# For currencies that the bank does not quote.
dollar_rates:
- {currency: CLP, per_usd: 882.7, date: 2026-01-20, source: "Dow Jones, by way of Infobae"}
- {currency: COP, per_usd: 3622, date: 2026-02-04, source: "TRM, by way of El Espectador"}
# Tokens a second on each of 8 accelerators: samples at convergence × 8,192 tokens ÷ run time, the median of 10 runs.
# From the logs in github.com/mlcommons/training_results_v5.0 and training_results_v5.1 (Apache-2.0).
# MLCommons does not publish or verify this figure.
training_speeds:
- {work: fine-tuning, model: Llama 2 70B, accelerator: h200-sxm, tokens_per_s: 2300, round: v5.0, submitter: Supermicro}
- {work: fine-tuning, model: Llama 2 70B, accelerator: mi300x, tokens_per_s: 1855, round: v5.0, submitter: AMD}
- {work: fine-tuning, model: Llama 2 70B, accelerator: b200, tokens_per_s: 5598, round: v5.1, submitter: Lenovo}
- {work: fine-tuning, model: Llama 2 70B, accelerator: mi355x, tokens_per_s: 5333, round: v5.1, submitter: AMD}
- {work: pre-training, model: Llama 3.1 8B, accelerator: mi355x, tokens_per_s: 30622, round: v5.1, submitter: AMD}
