# Cloud instance types. Model-compiled. The fields are those of catalog/compare/products.py.

- {id: aws-p4de-24xlarge, name: AWS p4de.24xlarge, accelerator: a100-80-sxm, accelerators: 8,
   source: &source SkyPilot cloud catalog (second-hand), as_of: &day '2026-12-25'}
- {id: aws-p5-4xlarge, name: AWS p5.4xlarge, accelerator: h100-sxm, accelerators: 1, source: *source, as_of: *day}
- {id: aws-p5-48xlarge, name: AWS p5.48xlarge, accelerator: h100-sxm, accelerators: 8, source: *source, as_of: *day}
- {id: aws-p5e-48xlarge, name: AWS p5e.48xlarge, accelerator: h200-sxm, accelerators: 8, source: *source, as_of: *day}
- {id: azure-nd-a100-v4, name: Azure ND96amsr A100 v4, accelerator: a100-80-sxm, accelerators: 8, source: *source, as_of: *day}
- {id: azure-nd-h100-v5, name: Azure ND96isr H100 v5, accelerator: h100-sxm, accelerators: 8, source: *source, as_of: *day}
- {id: azure-nd-h200-v5, name: Azure ND96isr H200 v5, accelerator: h200-sxm, accelerators: 8, source: *source, as_of: *day}
- {id: azure-nd-mi300x-v5, name: Azure ND96isr MI300X v5, accelerator: mi300x, accelerators: 8, source: *source, as_of: *day}
